// Package strategy decides which links are extracted, and what is taken of each.
//
// A [Strategy] looks at one valid link and says extract, skip, or nothing. In a
// [Chain], the first with an opinion decides. Strategies own their markers:
// the parser only records what follows each link on its line, so a new marker
// is one line of Go.
//
//	include := strategy.Marker(strategy.Extract("Marked for inclusion"), "include")
//	ex, err := extractor.New(fsys, extractor.WithStrategies(include, strategy.Default()))
//
// A decision may name parts of the target with [Decision.Only], such as some of
// its blocks or the heads of its declarations. Each [Shape] does. With [Take], one
// strategy chooses the links and another the parts:
//
//	leads := strategy.Take(strategy.Lead, strategy.Default())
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
	// Target is what the link cites. If its file could be read it has the text, with its
	// Blocks or its Declarations. For Markdown its Document has the front matter.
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

// Decision is a strategy's opinion. The zero value abstains. Decisions can be
// compared with ==.
type Decision struct {
	Action Action
	// Reason is shown in the result.
	Reason string
	// Priority ranks an excerpt under a token budget: higher ones are kept
	// first. The force marker gives 1, and the other built-in strategies 0.
	Priority int

	isPartial bool   // Only was called
	parts     string // its spans, encoded, since a slice could not be compared
}

// Extract returns the decision to extract a link.
func Extract(reason string) Decision { return Decision{Action: ActionExtract, Reason: reason} }

// Skip returns the decision to leave a link out.
func Skip(reason string) Decision { return Decision{Action: ActionSkip, Reason: reason} }

// Chain returns a strategy in which the first of strategies that has an opinion
// decides. It abstains if all of them do.
//
// It fails if a strategy names a part outside the target. The error has that strategy's
// String, or else the name of its function or type.
func Chain(strategies ...Strategy) Strategy {
	strategies = slices.Clone(strategies)
	decide := func(ctx context.Context, in Input) (Decision, error) {
		for _, strategy := range strategies {
			decision, err := strategy.Decide(ctx, in)
			if err != nil {
				return decision, err
			}
			if decision.Action != ActionAbstain {
				return decision, checkParts(strategy, decision, in)
			}
		}
		return Decision{}, nil
	}
	needsText := func(trailing string) bool {
		return slices.ContainsFunc(strategies, func(s Strategy) bool { return demand.NeedsText(s, trailing) })
	}
	var markers []string
	for _, strategy := range strategies {
		markers = append(markers, markersOf(strategy)...)
	}
	return builtin{Func: decide, TextIf: needsText, markers: markers}
}
