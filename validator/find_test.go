package validator_test

import (
	"context"
	"errors"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func TestEveryAnchorOfAnOutlineFindsItsSection(t *testing.T) {
	fsys := fixture.Files{"a.md": "# A\n## Care\n# *B* {#own}\n## Care\n## Care\n# 🌱\n"}.FS()
	for flavor, want := range map[parser.Flavor][]string{
		parser.GitHub:   {"a", "care", "b-own", "care-1", "care-2", "L6-L6"},
		parser.Mixed:    {"a", "care", "own", "care-1", "care-2", "L6-L6"},
		parser.Obsidian: {"A", "Care", "*B* { own}", "*B* { own}#Care", "L5-L5", "🌱"},
	} {
		v := newValidator(t, fsys, validator.WithFlavor(flavor))
		outline, err := v.Outline(t.Context(), "a.md")
		fixture.NoError(t, err)
		fixture.Equal(t, flavor.String(),
			fixture.Map(outline.Headings, func(h validator.Heading) string { return h.Anchor }), want)
		for _, heading := range outline.Headings {
			target, err := v.Find(t.Context(), "a.md", heading.Anchor)
			fixture.NoError(t, err)
			fixture.Equal(t, heading.Anchor,
				[]int{target.StartLine, target.EndLine, len([]rune(target.Text))}, []int{
					heading.StartLine, heading.EndLine, heading.Length,
				})
		}
	}
}

func TestFindSuggests(t *testing.T) {
	_, err := newValidator(t, garden.FS()).Find(t.Context(), "Plan.md", "frist-steps")
	got, _ := errors.AsType[*validator.AnchorError](err)
	fixture.Equal(t, "error", got,
		&validator.AnchorError{Path: "Plan.md", Fragment: "frist-steps", Suggestion: "first-steps"})
	fixture.Equal(t, "wraps", errors.Is(err, parser.ErrAnchorNotFound), true)
}

func TestFaultyAnchorRuleFailsTheCall(t *testing.T) {
	for name, test := range map[string]struct {
		span parser.Span
		err  error
	}{
		"its error":          {err: errors.New("no")},
		"past the end":       {span: parser.Span{End: 99}},
		"inside a character": {span: parser.Span{End: 1}},
		"backwards":          {span: parser.Span{Start: 3, End: 2}},
	} {
		rule := validator.AnchorRuleFunc(func(context.Context, validator.AnchorInput) (validator.AnchorMatch, error) {
			return validator.AnchorMatch{Found: true, Span: test.span}, test.err
		})
		_, err := newValidator(t, fixture.Files{
			"a.md": "é [a](#x)",
		}.FS(), validator.WithAnchorRule(rule)).Validate(t.Context(), validator.Request{})
		if err == nil || test.err != nil && !errors.Is(err, test.err) {
			t.Errorf("%s: error %v", name, err)
		}
	}
}
