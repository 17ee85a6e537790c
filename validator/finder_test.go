package validator_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

var ruleSyntax = regexp.MustCompile(`\{\{rule: ([^#{}]+)#?([^{}]*)\}\}`)

// ruleFinder finds {{rule: path#fragment}}, and respells it with the given function.
func ruleFinder(respell func(name, fragment string) (string, bool)) validator.LinkFinder {
	return func(_ context.Context, _ string, doc parser.ParsedDocument) (links []validator.FoundLink, _ error) {
		text := doc.Content()
		for _, at := range ruleSyntax.FindAllStringSubmatchIndex(text, -1) {
			links = append(links, validator.FoundLink{
				Span: parser.Span{Start: at[0], End: at[1]},
				Path: text[at[2]:at[3]], Fragment: text[at[4]:at[5]], Respell: respell,
			})
		}
		return links, nil
	}
}

func spellRule(name, fragment string) (string, bool) {
	return "{{rule: " + strings.TrimSuffix(name+"#"+fragment, "#") + "}}", true
}

func TestFoundLinksAreJudged(t *testing.T) {
	for text, want := range map[string][]string{
		"{{rule: ../a.go#Run}} {{rule: x y.txt#L2}}": {"a.go symbol func Run() {}", "lib/x y.txt lines 2"},
		"{{rule: /gone.md}} {{rule: /note.md#nope}}": {"file-not-found", "anchor-not-found note.md"},
		"{{rule: ../../a.go}} {{rule: ../../*.go}}":  {"outside-root", "outside-root"},
		"{{rule: /**/x*.txt}} {{rule: /*.html}}":     {"lib/x y.txt", "ambiguous-path"},
		"- FR-1: a\n\n{{rule: src.md#FR-1}}":         {"lib/src.md label - FR-1: a"},
		"---\nk: '{{rule: /a.go}}'\n---\n":           {"a.go"},

		"```\n{{rule: a}}\n```\n\n    {{rule: a}}\n\n[{{rule: a}}](/a.go) https://a.example/{{rule: a}}": {"a.go"},
	} {
		got := cited(t, "lib/src.md", text, validator.WithLinkFinder(ruleFinder(nil)))
		fixture.Equal(t, text, got, want)
	}
}

func TestFoundLinksReachEveryJob(t *testing.T) {
	files := fixture.Files{
		"plan.md": "[a](rules.md#a) {{rule: rules.md#b}} <!-- stop-extract -->\n" +
			"{{rule: rules.md#c}} {{rule: no.md}}\n",
		"rules.md": "# A\n# B\n# C\n",
	}
	ex, err := extractor.New(files.FS(), extractor.WithLinkFinder(ruleFinder(nil)))
	fixture.NoError(t, err)
	result, err := ex.Extract(t.Context(), extractor.Request{Path: "plan.md"})
	fixture.NoError(t, err)
	fixture.Equal(t, "texts", fixture.Map(result.Links, func(l extractor.Link) string { return l.Content }),
		[]string{"# A", "", "# C", ""})

	v := newValidator(t, files.FS(), validator.WithLinkFinder(ruleFinder(spellRule)))
	found, err := v.Snapshot().Backlinks(t.Context(), "rules.md", "c")
	fixture.NoError(t, err)
	describe := func(l validator.Link) string { return fmt.Sprint(l.Kind, " ", l.Line, " ", l.Raw) }
	fixture.Equal(t, "backlinks", fixture.Map(found.Links, describe), []string{"custom 2 {{rule: rules.md#c}}"})

	report, err := v.Validate(t.Context(), validator.Request{FindingsOnly: true})
	fixture.NoError(t, err)
	fixture.Equal(t, "links and findings", []int{report.Summary.Total, len(report.Findings)}, []int{4, 1})
}

func TestPlansKeepFoundLinks(t *testing.T) {
	const plan = "[a](r/a.md) {{rule: r/a.md#keys}} {{rule: /r/a.md}} {{rule: /**/a.md}}\n"
	files := fixture.Files{"plan.md": plan, "r/a.md": "# Keys\n"}
	const unmended = "[a](r/b.md) {{rule: r/a.md#keys}} {{rule: /r/a.md}} {{rule: /**/a.md}}\n"
	always := func(text string, ok bool) func(string, string) (string, bool) {
		return func(string, string) (string, bool) { return text, ok }
	}
	for name, test := range map[string]struct {
		respell        func(string, string) (string, bool)
		from, to, want string
		warnings       int
	}{
		"the target moves": {
			spellRule, "r", "rules",
			"[a](rules/a.md) {{rule: rules/a.md#keys}} {{rule: /rules/a.md}} {{rule: /**/a.md}}\n", 0,
		},
		"the link moves": {
			spellRule, "plan.md", "r/plan.md",
			"[a](a.md) {{rule: a.md#keys}} {{rule: /r/a.md}} {{rule: /**/a.md}}\n", 0,
		},
		"a heading is renamed": {spellRule, "r/a.md#keys", "Locks", strings.Replace(plan, "keys", "locks", 1), 0},
		"no way to respell":    {nil, "r/a.md", "r/b.md", unmended, 3},
		"a refusal":            {always("", false), "r/a.md", "r/b.md", unmended, 3},
		"a wrong spelling":     {always("word", true), "r/a.md", "r/b.md", unmended, 3},
	} {
		got, err := planned(t, files, test.from, test.to, validator.WithLinkFinder(ruleFinder(test.respell)))
		fixture.NoError(t, err)
		after := carriedOut(t, files, got)
		fixture.Equal(t, name, after["plan.md"]+after["r/plan.md"], test.want)
		codes := fixture.Map(got.Findings, func(f validator.Finding) string { return string(f.Code) })
		fixture.Equal(t, name, strings.Join(codes, ""), strings.Repeat("not-mended", test.warnings))
	}
}

func TestAPlanAsksTheFinderAboutAMovedFile(t *testing.T) {
	byFolder := func(_ context.Context, name string, doc parser.ParsedDocument) ([]validator.FoundLink, error) {
		if doc.Content() != "OWNERS" {
			return nil, nil
		}
		return []validator.FoundLink{{Span: parser.Span{End: 6}, Path: "/teams/" + path.Dir(name) + ".md"}}, nil
	}
	files := fixture.Files{"a/x.md": "OWNERS", "teams/a.md": "", "teams/b.md": ""}
	plan, err := planned(t, files, "a/x.md", "b/x.md", validator.WithLinkFinder(byFolder))
	fixture.NoError(t, err)
	fixture.Equal(t, "findings", plan.Findings, []validator.Finding{{
		Path: "a/x.md", Line: 1, Status: validator.StatusWarning, Code: validator.CodeNotMended,
		Message: "Its finder cannot respell OWNERS, and what it cites will be at teams/a.md",
	}})
}

func TestFaultsOfAFinder(t *testing.T) {
	at := func(start, end int) validator.FoundLink {
		return validator.FoundLink{Span: parser.Span{Start: start, End: end}, Path: "a.md"}
	}
	for want, links := range map[string][]validator.FoundLink{
		"bytes 2 to 9 lie outside the document, which has 5":         {at(2, 9)},
		"bytes -1 to 1 lie outside the document, which has 5":        {at(-1, 1)},
		"bytes 3 to 1 hold no text":                                  {at(3, 1)},
		"bytes 0 to 2 start or end inside a character":               {at(0, 2)},
		"bytes 3 to 5 overlap the link at bytes 0 to 4":              {at(3, 5), at(0, 4)},
		"bytes 0 to 1 are a link with neither a path nor a fragment": {{Span: parser.Span{End: 1}}},
		errors.ErrUnsupported.Error():                                nil,
	} {
		finder := func(context.Context, string, parser.ParsedDocument) ([]validator.FoundLink, error) {
			if links == nil {
				return nil, errors.ErrUnsupported
			}
			return links, nil
		}
		s := newValidator(t, fixture.Files{"a.md": "aébc"}.FS(), validator.WithLinkFinder(finder)).Snapshot()
		_, inCheck := s.Validate(t.Context(), validator.Request{})
		_, inSkim := s.Validate(t.Context(), validator.Request{FindingsOnly: true})
		_, inBacklinks := s.Backlinks(t.Context(), "a.md", "")
		_, inMove := s.PlanMove(t.Context(), []string{"a.md"}, "b.md")
		for _, err := range []error{inCheck, inSkim, inBacklinks, inMove} {
			fixture.Equal(t, "error", fmt.Sprint(err), "a.md: link finder: "+want)
			fixture.Equal(t, "it wraps the finder's", errors.Is(err, errors.ErrUnsupported), links == nil)
		}
	}
	_, err := validator.New(fixture.Files{}.FS(), validator.WithLinkFinder(nil))
	fixture.Equal(t, "a nil finder", fmt.Sprint(err), "WithLinkFinder: a finder is nil")
}

func FuzzLinkFinder(f *testing.F) {
	f.Add("> {{rule: old/a.md#keys}} [x {{rule: old/a.md}}](old/a.md)\r\n```\n{{rule: **/a.md}}")
	f.Fuzz(func(t *testing.T, text string) {
		files := maps.Clone(specification)
		files["plan.md"] = text
		checkMoveKeepsLinks(t, files, validator.WithLinkFinder(ruleFinder(spellRule)))
	})
}
