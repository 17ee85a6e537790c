package validator_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// messagesOf returns the messages of a tree's findings, which every kind of check must agree on.
func messagesOf(t *testing.T, files fixture.Files) []string {
	t.Helper()
	v := newValidator(t, files.FS())
	full, err := v.Validate(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	skimmed, err := v.Validate(t.Context(), validator.Request{FindingsOnly: true})
	fixture.NoError(t, err)
	fixture.Equal(t, "findings only", skimmed.Findings, full.Findings)
	fixture.Equal(t, "at the links", fixture.Map(full.Links, validator.Link.Finding), full.Findings)
	return fixture.Map(full.Findings, func(f validator.Finding) string { return f.Message })
}

func TestMissingAnchorNamesItsFile(t *testing.T) {
	fixture.Equal(t, "messages", messagesOf(t, fixture.Files{
		"a.md":        "[a][r] [[pots#Nope]] [b](kit/m.go#L9) [c](kit#x) [d](#own)\n\n[r]: kit/pots.md#nope",
		"kit/pots.md": "# Pots",
		"kit/m.go":    "package m",
	}), []string{
		"Anchor not found: #nope in kit/pots.md",
		"Anchor not found: #Nope in kit/pots.md",
		"Anchor not found: #L9 in kit/m.go (the last line is 1)",
		"Anchor not found: #x in kit (the folder has no README)",
		"Anchor not found: #own",
	})
}

func TestRemarkAboutASymlinkStandsOnce(t *testing.T) {
	const remark = "the symlink result is absolute, and so counts as outside the root"
	fixture.Equal(t, "messages", messagesOf(t, fixture.Files{
		"a.md":   "[[One]] [[Two]] [a](result/a.md)",
		"b.md":   "[[Three]] [b](result/b.md)",
		"result": "-> /store/result",
	}), []string{
		"Target file is not in the root: One (" + remark + ", so it is not searched)",
		"Target file is not in the root: Two",
		"Target is outside the root: result/a.md (" + remark + ")",
		"Target file is not in the root: Three",
		"Target is outside the root: result/b.md",
	})
}

func TestSearchesOfAllNotesAlsoServeACheckForFindings(t *testing.T) {
	files := fixture.Files{".git/HEAD": "", "a.md": "[[Kettle]] [k](Kettle)", "z.md": "---\nAliases: [kettle]\n---\n"}
	suggestions := func() []string {
		report, err := newValidator(t, files.FS()).Validate(t.Context(), validator.Request{FindingsOnly: true})
		fixture.NoError(t, err)
		return fixture.Map(report.Findings, func(f validator.Finding) string { return f.Suggestion })
	}
	fixture.Equal(t, "with no wikilink that resolves", suggestions(), []string{"z.md"})
	files["y.md"] = "[[z]]"
	fixture.Equal(t, "with one", suggestions(), []string{"z", "z.md"})
}

func TestLimitOfAPath(t *testing.T) {
	longest := strings.Repeat("a/", 2046) + "x.md"
	tooLong := "a" + longest
	fixture.Equal(t, "messages", messagesOf(t, fixture.Files{"a.md": "[a](" + longest + ") ![b](" + tooLong + ")"}),
		[]string{
			"Target file does not exist: " + longest,
			"Target file does not exist: " + tooLong[:60] + "... (over the limit of 4,096 bytes for a path)",
		})

	s := newValidator(t, fixture.Files{"a.md": ""}.FS()).Snapshot()
	_, err := s.WithBuffer(tooLong, []byte("text"))
	fixture.Equal(t, "a buffer is refused", errors.Is(err, parser.ErrLimit), true)
	_, err = s.PlanMove(t.Context(), []string{"a.md"}, tooLong)
	fixture.Equal(t, "a move is refused", errors.Is(err, parser.ErrLimit), true)
}

func TestSubmoduleWithNoFolderIsStillAbsent(t *testing.T) {
	files := fixture.Files{
		".gitmodules": "[submodule \"x\"]\n\tpath = third/party/x\n",
		"src.md":      "[a](third/party/x/docs/a.md) [b](third/party/y/b.md)",
	}
	fixture.Equal(t, "verdicts", judged(t, files),
		[]string{"error file-not-found", "unchecked third/party/x/docs/a.md"})
}

func TestNamesThatEndAlike(t *testing.T) {
	const class = "class NAME:\n  class In:\n    def run(s): pass\n  def stop(s): pass\n"
	files := fixture.Files{
		"m.py": strings.ReplaceAll(class, "NAME", "A") + strings.ReplaceAll(class, "NAME", "BA") +
			"def stop(): pass\n",
		"src.md": "[a](m.py#run) [b](m.py#In.run) [c](m.py#A.In.run) " +
			"[d](m.py#BA::In::run) [e](m.py#stop) [f](m.py#x.stop)",
	}
	links := validate(t, files, parser.GitHub).Links
	fixture.Equal(t, "lines", fixture.Map(links, func(l validator.Link) int { return l.Target.StartLine }),
		[]int{3, 3, 3, 7, 9, 0})
	fixture.Equal(t, "codes", fixture.Map(links, func(l validator.Link) validator.Code { return l.Code }),
		[]validator.Code{
			validator.CodeAmbiguousAnchor, validator.CodeAmbiguousAnchor, "", "", "", validator.CodeAnchorNotFound,
		})
}

func TestJSONNamesThePageOfAnIncludedHeading(t *testing.T) {
	files := fixture.Files{"book.toml": "", "src/SUMMARY.md": "- [a](a.md)", "part.md": "## Part"}
	files["src/a.md"] = "[p](#part)\n\n{{#include ../part.md}}"
	links := validate(t, files, parser.MdBook).Links[1:] // The first is the summary's.
	fixture.Equal(t, "the text's file", links[0].Target.Path, "part.md")
	written, err := links[0].MarshalJSON()
	fixture.NoError(t, err)
	fixture.Equal(t, string(written), strings.Contains(string(written), `"relative":"src/a.md"`), true)
}
