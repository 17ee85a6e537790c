// Package strategy decides which links are extracted.
//
// A [Strategy] looks at one valid link and says extract, skip, or nothing. In a
// [Chain], the first with an opinion decides. Strategies own their markers:
// the parser only records what follows each link on its line, so a new marker
// is one line of Go.
//
//	include := strategy.Marker(strategy.Extract("Marked for inclusion"), "include")
//	ex, err := extractor.New(fsys, extractor.WithStrategies(include, strategy.Default()))
package strategy

import (
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/internal/demand"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// Strategy decides about one link. One extraction asks it about one link at a
// time, but extractions that share it may run at once.
type Strategy interface {
	// Decide returns the zero Decision to abstain. An error fails the extraction.
	Decide(context.Context, Input) (Decision, error)
}

// Func adapts a function to [Strategy].
type Func func(context.Context, Input) (Decision, error)

// Decide calls f.
func (f Func) Decide(ctx context.Context, in Input) (Decision, error) { return f(ctx, in) }

// Input is what a strategy sees.
type Input struct {
	Link parser.Link
	// SourceFile is the file that holds the link, and Flavor is how it was read.
	SourceFile string
	Flavor     parser.Flavor
	// Target is what the link cites. If its file could be read it has the text, and
	// for Markdown its Document has the front matter.
	Target validator.Target
	// Depth is 1 for the source's own links.
	Depth int

	// FullFiles and MaxDepth are from the request.
	FullFiles bool
	MaxDepth  int
}

// Action is what to do with a link.
type Action uint8

// The actions.
const (
	ActionAbstain Action = iota // leave it to the next strategy
	ActionExtract
	ActionSkip
)

// Decision is a strategy's opinion. The zero value abstains.
type Decision struct {
	Action Action
	// Reason is shown in the result.
	Reason string
	// Priority ranks an excerpt under a token budget: higher ones are kept
	// first. The force marker gives 1, and the other built-in strategies 0.
	Priority int
}

// Extract returns the decision to extract a link.
func Extract(reason string) Decision { return Decision{Action: ActionExtract, Reason: reason} }

// Skip returns the decision to leave a link out.
func Skip(reason string) Decision { return Decision{Action: ActionSkip, Reason: reason} }

// Chain returns a strategy in which the first of strategies that has an opinion
// decides. It abstains if all of them do.
func Chain(strategies ...Strategy) Strategy {
	strategies = slices.Clone(strategies)
	chain := Func(func(ctx context.Context, in Input) (Decision, error) {
		for _, strategy := range strategies {
			if decision, err := strategy.Decide(ctx, in); err != nil || decision.Action != ActionAbstain {
				return decision, err
			}
		}
		return Decision{}, nil
	})
	if slices.ContainsFunc(strategies, demand.NeedsText) {
		return chain
	}
	return builtin{Func: chain}
}
