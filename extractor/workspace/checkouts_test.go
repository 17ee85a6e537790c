package workspace_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// committed makes a repository with a commit for each set of files, and makes it the working folder.
func committed(t *testing.T, commits ...fixture.Files) (dir string) {
	isolateGit(t)
	dir = t.TempDir()
	t.Chdir(dir)
	for _, files := range commits {
		files.Write(t, dir)
		fixture.Commit(t, dir)
	}
	return dir
}

// since returns the codes of the findings in the working folder since a revision.
func since(t *testing.T, revision string) ([]validator.Code, error) {
	w := reopen(t)
	past, err := w.Past(t.Context(), revision)
	if err != nil {
		return nil, err
	}
	report, err := w.Validator().Validate(t.Context(), validator.Request{Past: past, WarnStale: true})
	if err != nil {
		return nil, err
	}
	return fixture.Map(report.Findings, func(f validator.Finding) validator.Code { return f.Code }), nil
}

func wantSince(t *testing.T, revision string, want ...validator.Code) {
	t.Helper()
	codes, err := since(t, revision)
	fixture.NoError(t, err)
	fixture.Equal(t, "codes", codes, want)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("error %v, want %q", err, want)
	}
}

// fixed repairs the working folder, and returns the text of a file.
func fixed(t *testing.T, name string) string {
	t.Helper()
	_, _, err := reopen(t).FixLinks(t.Context(), validator.Request{}, workspace.FixOptions{})
	fixture.NoError(t, err)
	text, err := os.ReadFile(name)
	fixture.NoError(t, err)
	return string(text)
}

var (
	cared   = fixture.Files{"a.md": "[care](b.md#care)\n", "b.md": "## Care\n\nWater daily.\n"}
	uncared = fixture.Files{"b.md": "## Care\n\nNever water.\n"}
)

// enterClone makes a clone of a repository the working folder.
func enterClone(t *testing.T, origin string, options ...string) {
	t.Setenv("GIT_NO_LAZY_FETCH", "0")
	git(t, origin, "config", "uploadpack.allowFilter", "true")
	t.Chdir(t.TempDir())
	git(t, ".", append([]string{"clone", "file://" + filepath.ToSlash(origin), "."}, options...)...)
}

func TestPartialCloneSaysWhatItLacks(t *testing.T) {
	origin := committed(t, cared, uncared)
	enterClone(t, origin, "--filter=blob:none")
	_, err := since(t, "HEAD~1")
	wantError(t, err, "lacks the text of b.md at HEAD~1; a partial clone fetches it with git diff --stat HEAD~1")
	fixture.Equal(t, "the kind of error", errors.Is(err, workspace.ErrNoHistory), true)
	wantSince(t, "HEAD")
	git(t, ".", "diff", "--stat", "HEAD~1")
	wantSince(t, "HEAD~1", validator.CodeTargetChanged)

	enterClone(t, origin, "--filter=tree:0")
	_, err = since(t, "HEAD~1")
	wantError(t, err, "cannot list the files of HEAD~1")
}

func TestOlderGitFetchesNothingEither(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in for an older Git is a shell script")
	}
	enterClone(t, committed(t, cared, uncared), "--filter=blob:none")
	git(t, ".", "config", "protocol.file.allow", "always")
	program, err := exec.LookPath("git")
	fixture.NoError(t, err)
	bin := t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\nunset GIT_NO_LAZY_FETCH\nexec %q \"$@\"\n", program)
	fixture.NoError(t, os.WriteFile(filepath.Join(bin, "git"), []byte(script), 0o700))
	t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	_, err = since(t, "HEAD~1")
	wantError(t, err, "lacks the text of b.md")
}

func TestBumpedSubmoduleIsCompared(t *testing.T) {
	library := committed(t, cared)
	outer := committed(t, fixture.Files{"s.md": "[care](third/lib/b.md#care)\n"})
	allowed := []string{"-c", "protocol.file.allow=always", "submodule"}
	git(t, ".", append(allowed, "add", "file://"+filepath.ToSlash(library), "third/lib")...)
	fixture.Commit(t, ".")
	wantSince(t, "HEAD")
	uncared.Write(t, library)
	fixture.Commit(t, library)
	git(t, ".", append(allowed, "update", "--remote")...)
	fixture.Commit(t, ".")
	wantSince(t, "HEAD~1", validator.CodeTargetChanged, validator.CodeTargetChanged)

	enterClone(t, outer)
	wantSince(t, "HEAD~1") // The link is unchecked.
	git(t, ".", append(allowed, "update", "--init", "--depth=1")...)
	_, err := since(t, "HEAD~1")
	wantError(t, err, "the submodule third/lib was at commit")
}

func TestSparseCheckout(t *testing.T) {
	const guide = "# Guide\n\nSow in March, and pick in June.\n"
	const links = "[x](../src/x.go#F) [g](../v1/g.md) [d](../src/) [[Note]] [lost](../src/lost.go) [n](no/g.md)\n"
	origin := committed(t, fixture.Files{
		"docs/a.md": links, "src/x.go": "package x\n", "v1/g.md": guide, "v1/Note.md": "[a](../docs/a.md)\n",
		"part/in/a.md": "", "part/out/b.txt": "",
	})
	enterClone(t, origin, "--filter=blob:none", "--sparse")
	git(t, ".", "sparse-checkout", "set", "docs", "part/in")
	fixture.Files{"docs/g.md": guide}.Write(t, ".")
	fixture.Equal(t, "after a fix", fixed(t, "docs/a.md"), links)

	snapshot := reopen(t).Validator().Snapshot()
	report, err := snapshot.Validate(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	fixture.Equal(t, "unchecked", len(report.Unchecked), 4)
	message := func(f validator.Finding) string { return f.Message }
	fixture.Equal(t, "findings", fixture.Map(report.Findings, message),
		[]string{"Target file does not exist: ../src/lost.go", "No file at no/g.md; using docs/g.md"})

	unseen := []string{"Skipped: this sparse checkout leaves it out, so its links cannot be seen (and 1 more like it)"}
	plan, err := snapshot.PlanMove(t.Context(), []string{"docs/a.md"}, "docs/b.md")
	fixture.NoError(t, err)
	fixture.Equal(t, "a move", fixture.Map(plan.Findings, message), unseen)
	orphans, err := snapshot.Orphans(t.Context())
	fixture.NoError(t, err)
	fixture.Equal(t, "orphans", fixture.Map(orphans.Findings, message), unseen)
	backlinks, err := snapshot.Backlinks(t.Context(), "docs/a.md", "")
	fixture.NoError(t, err)
	fixture.Equal(t, "backlinks", fixture.Map(backlinks.Findings, message), unseen)
	_, err = snapshot.PlanMove(t.Context(), []string{"docs/g.md"}, "v1/g.md")
	wantError(t, err, "sparse checkout leaves it out")
	_, err = snapshot.PlanMove(t.Context(), []string{"part"}, "whole")
	wantError(t, err, "leaves out some of its files")
}

func TestURLMayBeThatOfAPageThatIsLeftOut(t *testing.T) {
	committed(t, fixture.Files{
		"hugo.toml":         "title = 'T'\n",
		"content/in/a.md":   "[b](/elsewhere/) ![p](/p.png) ![q](/q.png)\n",
		"content/out/b.md":  "---\nurl: /elsewhere/\n---\n",
		"static/p.png":      "",
		"layouts/list.html": "",
	})
	git(t, ".", "sparse-checkout", "set", "content/in", "layouts")
	wantSince(t, "HEAD", validator.CodeFileNotFound)
}

func TestGitRefusesTheOwner(t *testing.T) {
	committed(t, fixture.Files{"kept.md": "[a](gone.md)"}, fixture.Files{".gitignore": "kept.md"})
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	if exec.CommandContext(t.Context(), "git", "status").Run() == nil {
		t.Skip("this Git accepts any owner")
	}
	_, err := since(t, "HEAD")
	fixture.Equal(t, "history", errors.Is(err, workspace.ErrGitRefuses), true)
	report, err := reopen(t).Validator().Validate(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	fixture.Equal(t, "findings", report.Findings, []validator.Finding{{
		Path: "kept.md", Status: validator.StatusWarning, Code: validator.CodeSkippedFile,
		Message: "Skipped: an ignore file matches it, but it may be tracked: " + workspace.ErrGitRefuses.Error(),
	}})
}

func TestIdentIsNoChange(t *testing.T) {
	committed(t, fixture.Files{
		".gitattributes": "b.md ident\n",
		"a.md":           "[a](b.md#a) [l](b.md#L2)\n",
		"b.md":           "# A\n$Id$\n# B\n",
	})
	fixture.NoError(t, os.Remove("b.md"))
	git(t, ".", "checkout", "b.md")
	wantSince(t, "HEAD")
	fixture.Files{"b.md": "# A\n$Id$\n# B\nMore.\n"}.Write(t, ".")
	fixture.Commit(t, ".")
	fixture.NoError(t, os.Remove("b.md"))
	git(t, ".", "checkout", "b.md")
	wantSince(t, "HEAD~1")
}

func TestFixFollowsAPictureThatIsStoredThroughAFilter(t *testing.T) {
	const picture = "\x89PNG\x00one"
	for name, test := range map[string]struct {
		to     string
		change func()
	}{
		"moved":  {"new.png", func() { fixture.NoError(t, os.Rename("img/p.png", "new.png")) }},
		"staged": {"new.png", func() { git(t, ".", "mv", "img/p.png", "new.png") }},
		"copied": {"new/p.png", func() {
			fixture.Files{"new/p.png": picture}.Write(t, ".")
			fixture.NoError(t, os.Remove("img/p.png"))
		}},
	} {
		committed(t, fixture.Files{".gitattributes": "*.png filter=store\n"})
		git(t, ".", "config", "filter.store.clean", "echo >>.git/ran; git hash-object --stdin")
		fixture.Files{"a.md": "![p](img/p.png)", "img/p.png": picture, "img/q.png": "\x89PNG\x00two"}.Write(t, ".")
		fixture.Commit(t, ".")
		test.change()
		fixture.NoError(t, os.Remove(".git/ran"))
		fixture.Equal(t, name, fixed(t, "a.md"), "![p]("+test.to+")")
		_, err := os.Stat(".git/ran")
		fixture.Equal(t, "the filter ran", err == nil, false)
	}
}

func TestFixFollowsAPointerOfGitLFS(t *testing.T) {
	for name, picture := range map[string]string{"png": "\x89PNG\x00one", "svg": "<svg>a b c d</svg>"} {
		const format = "version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize %d\n"
		pointer := fmt.Sprintf(format, sha256.Sum256([]byte(picture)), len(picture))
		committed(t, fixture.Files{"a.md": "![p](p." + name + ")", "p." + name: pointer})
		fixture.NoError(t, os.Remove("p."+name))
		fixture.Files{"new." + name: picture, "other." + name: picture + "x"}.Write(t, ".")
		fixture.Equal(t, name, fixed(t, "a.md"), "![p](new."+name+")")
	}
}
