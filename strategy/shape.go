package strategy

import (
	"context"
	"fmt"

	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// Shape is a strategy that extracts certain parts of every target. A link whose target has
// none is skipped. To shape only the links that other strategies choose, use [Take].
type Shape string

// The shapes. Any file that is not Markdown counts as source code.
const (
	// Lead takes a heading and the first block of its section. Of a declaration it takes the
	// head, and of a source file the opening comment.
	Lead Shape = "lead"
	// Code takes each fence. Of source code it takes all.
	Code Shape = "code"
	// Outline takes each heading. Of source code it takes each declaration's head.
	Outline Shape = "outline"
)

// Decide names the shape's parts of the target. It fails for an unknown shape, or if ctx ends.
func (s Shape) Decide(ctx context.Context, in Input) (Decision, error) {
	decision := Extract("Only the " + string(s))
	target := in.Target
	isMarkdown := target.Document != nil
	switch {
	case s != Lead && s != Code && s != Outline:
		return Decision{}, fmt.Errorf("unknown shape %q: want lead, code or outline", string(s))
	case s == Lead && isMarkdown:
		return decision.Only(leadOfMarkdown(target)...), nil
	case s == Code && isMarkdown:
		return decision.Only(blocksWhere(target, isFence)...), nil
	case s == Outline && isMarkdown:
		return decision.Only(blocksWhere(target, isHeading)...), nil
	case s == Code:
		return decision, nil
	}
	declarations, err := target.Declarations(ctx)
	switch {
	case err != nil: // One file that cannot be scanned must not stop the other links.
		return Skip("Cannot find the declarations of " + err.Error()), ctx.Err()
	case s == Lead:
		return decision.Only(leadOfCode(target, declarations)...), nil
	}
	var heads []parser.Span
	for _, d := range declarations {
		heads = append(heads, d.Head)
	}
	return decision.Only(heads...), nil
}

func isFence(block parser.Block) bool { return block.Kind == parser.BlockFence }

func isHeading(block parser.Block) bool { return block.Level > 0 }

func blocksWhere(target validator.Target, isWanted func(parser.Block) bool) (spans []parser.Span) {
	for _, block := range target.Blocks() {
		if isWanted(block) {
			spans = append(spans, block.Span)
		}
	}
	return spans
}
