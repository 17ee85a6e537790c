package workspace_test

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// isolateGit keeps the user's own Git settings out of a test. It returns the empty
// folder that becomes the home folder.
func isolateGit(t *testing.T) (home string) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("Git is not installed")
	}
	home = t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("XDG_CONFIG_HOME", "")
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, ".gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	return home
}

func git(t fixture.T, dir string, args ...string) string {
	t.Helper()
	identity := []string{"-c", "user.name=test", "-c", "user.email=test@example.com"}
	command := exec.Command("git", append(identity, args...)...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("git %q: %v\n%s", args, err, output)
	}
	return string(output)
}

// swept returns the files that a sweep of a root takes.
func swept(t fixture.T, root string) []string {
	t.Helper()
	w, err := workspace.Options{Root: root}.Open(root)
	fixture.NoError(t, err)
	files, err := w.Validator().Snapshot().Files(context.Background(), validator.Request{})
	fixture.NoError(t, errors.Join(err, w.Close()))
	return files
}

func TestSweepIgnoresWhatGitIgnores(outer *testing.T) {
	home := isolateGit(outer)
	folders := []string{"", "docs/", "docs/build/", "docs/build/x/", "docs/Deep/", "build/", "a b/"}
	names := []string{"a.md", "B.md", "note 1.md", "x.draft.md", "#h.md"}
	patterns := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
		"a.md", "b.md", "/a.md", "*.draft.md", "!a.md", "!B.md",
		"build", "build/", "/build", "!build/", "build/*", "**/x", "docs/build/**", "deep/",
		"Deep/a.md", "docs/*.md", "*.md", "!*/", "[ab].md", "[A-C].md", "note ?.md",
		"a\\ b/", "\\#h.md", "#h.md", "a.md  ", "**/build/**/B.md", "*/a.md",
	}), 0, 3), func(lines []string) string { return strings.Join(lines, "\n") })

	fixture.Check(outer, func(t *rapid.T) {
		top := outer.TempDir()
		files := fixture.Files{"docs/kept.txt": "", ".git/info/exclude": patterns.Draw(t, "exclude")}
		tracked := []string{"docs/kept.txt"}
		for _, folder := range folders {
			files[folder+".gitignore"] = patterns.Draw(t, folder+".gitignore")
			for _, name := range names {
				files[folder+name] = ""
				if rapid.IntRange(0, 9).Draw(t, "tracked") == 9 {
					tracked = append(tracked, folder+name)
				}
			}
		}
		git(t, top, "init", "--template=")
		files.Write(outer, top)
		git(t, top, append([]string{"add", "--force", "--"}, tracked...)...)
		settings := fmt.Sprintf("[core]\nignorecase = %t\n", rapid.Bool().Draw(t, "ignorecase"))
		if rapid.Bool().Draw(t, "own file") {
			settings += "excludesFile = ~/mine\n"
		}
		fixture.Files{
			".gitconfig":         settings,
			"mine":               patterns.Draw(t, "mine"),
			".config/git/ignore": patterns.Draw(t, "default"),
		}.Write(outer, home)

		root := filepath.Join(top, rapid.SampledFrom([]string{".", "docs"}).Draw(t, "root"))
		var want []string
		notIgnored := git(t, root, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
		for name := range strings.SplitSeq(notIgnored, "\x00") {
			if strings.HasSuffix(name, ".md") {
				want = append(want, name)
			}
		}
		slices.Sort(want)
		fixture.Equal(t, "files", swept(t, root), want)
	})
}

func TestEachRepositoryHasItsOwnRules(t *testing.T) {
	isolateGit(t)
	top := filepath.Join(t.TempDir(), "main")
	fixture.Files{
		".gitignore": "a.md\nvendor/\n",
		"b.md":       "", "inner/a.md": "", "inner/b.md": "", "vendor/v/b.md": "",
	}.Write(t, top)
	git(t, top, "init")
	git(t, top, "add", "b.md")
	git(t, top, "commit", "-m", "First")
	git(t, top, "worktree", "add", "../second")
	git(t, top, "init", "inner")
	git(t, top, "init", "vendor/v")
	fixture.Files{".git/info/exclude": "c.md", "inner/.git/info/exclude": "b.md", "../second/c.md": ""}.Write(t, top)
	fixture.Equal(t, "nested", swept(t, top), []string{"b.md", "inner/a.md"})
	fixture.Equal(t, "a second work tree", swept(t, filepath.Join(top, "../second")), []string{"b.md"})

	t.Setenv("PATH", "")
	fixture.Equal(t, "without Git", swept(t, filepath.Join(top, "../second")), []string{"b.md"})
}
