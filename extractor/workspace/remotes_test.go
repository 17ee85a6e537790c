package workspace_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// addressed has a link to its own file by each repository and branch that the tests name.
var addressed = fixture.Files{"docs/a.md": `
[acme/main](https://github.com/acme/shed/blob/main/docs/a.md)
[acme/master](https://github.com/acme/shed/blob/master/docs/a.md)
[acme/dev](https://github.com/acme/shed/blob/dev/2/docs/a.md)
[me/main](https://github.com/me/shed/blob/main/docs/a.md)
[barn/main](https://github.com/acme/barn/blob/main/docs/a.md)
`}

// ownLinks returns the text of the links that count as local under a root. All must be valid.
func ownLinks(t *testing.T, root string) string {
	t.Helper()
	w, err := workspace.Options{Root: root, OwnURLs: new(true)}.Open(root)
	fixture.NoError(t, err)
	defer func() { fixture.NoError(t, w.Close()) }()
	report, err := w.Validator().Validate(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	fixture.Equal(t, "findings", len(report.Findings), 0)
	fixture.Equal(t, "a token is shown", strings.Contains(fmt.Sprintf("%+v", report), "s3cret"), false)
	return strings.Join(fixture.Map(report.Links, func(l validator.Link) string { return l.Text }), " ")
}

func TestRemotesNameTheRepository(t *testing.T) {
	const origin, both = "remote add origin ", "acme/main acme/master"
	t.Setenv("GITHUB_REPOSITORY", "")
	for commands, want := range map[string]string{
		origin + "https://github.com/acme/shed":                               both,
		origin + "https://x:s3cret@github.com/ACME/Shed.git/":                 both,
		origin + "git@github.com:acme/shed.git":                               both,
		origin + "git@github.com-work:acme/shed.git":                          both,
		origin + "ssh://git@ssh.github.com:443/acme/shed":                     both,
		origin + "gh:acme/shed; config url.https://github.com/.insteadOf gh:": both,
		origin + "https://github.com.example/acme/shed":                       "",
		origin + "https://git.example/github.com/acme/shed":                   "",

		origin + "git@github.com:me/shed; remote add upstream git@github.com:acme/shed; " +
			"remote add barn git@github.com:acme/barn": both + " me/main",
		origin + "git@github.com:acme/shed; " +
			"symbolic-ref refs/remotes/origin/HEAD refs/remotes/origin/dev/2": "acme/dev",
	} {
		t.Run("", func(t *testing.T) { // A name would become part of the folder's path, with its token.
			dir := committed(t, addressed)
			for command := range strings.SplitSeq(commands, ";") {
				git(t, dir, strings.Fields(command)...)
			}
			fixture.Equal(t, commands, ownLinks(t, dir), want)
			fixture.Equal(t, commands+", below the top", ownLinks(t, filepath.Join(dir, "docs")), want)
		})
	}
}

func TestAWorkflowNamesTheRepository(t *testing.T) {
	dir, elsewhere := committed(t, addressed), t.TempDir()
	t.Setenv("GITHUB_REPOSITORY", "acme/shed")
	t.Setenv("GITHUB_SERVER_URL", "")
	t.Setenv("GITHUB_EVENT_PATH", "")
	t.Setenv("GITHUB_WORKSPACE", elsewhere)
	fixture.Equal(t, "outside its files", ownLinks(t, dir), "")
	t.Setenv("GITHUB_WORKSPACE", dir)
	fixture.Equal(t, "with no event", ownLinks(t, dir), "acme/main acme/master")

	fixture.Files{"event.json": `{"repository": {"default_branch": "dev/2"}}`}.Write(t, elsewhere)
	t.Setenv("GITHUB_EVENT_PATH", filepath.Join(elsewhere, "event.json"))
	fixture.Equal(t, "with an event", ownLinks(t, dir), "acme/dev")
	git(t, dir, "remote", "add", "origin", "https://github.com/acme/barn")
	fixture.Equal(t, "in a checkout of another repository", ownLinks(t, dir), "barn/main")
}
