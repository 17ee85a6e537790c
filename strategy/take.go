package strategy

import (
	"context"
	"slices"
	"strings"
)

// Take returns a strategy in which chooser says which links are extracted, and shape says what
// is taken of each. shape is a [Shape], or any strategy that names parts. If it abstains, the
// whole target is taken. The higher of the two priorities counts.
//
// A link is left to chooser alone if that names parts itself, or if the link has a marker of
// chooser's: one of a [Marker], or of the built-in strategies.
func Take(shape, chooser Strategy) Strategy {
	markers := markersOf(chooser)
	shape, chooser = Chain(shape), Chain(chooser) // A chain checks the parts.
	decide := func(ctx context.Context, in Input) (Decision, error) {
		chosen, err := chooser.Decide(ctx, in)
		if err != nil || chosen.Action != ActionExtract || chosen.isPartial {
			return chosen, err
		}
		if slices.ContainsFunc(markers, in.HasMarker) {
			return chosen, nil
		}
		shaped, err := shape.Decide(ctx, in)
		if err != nil || shaped.Action == ActionAbstain {
			return chosen, err
		}
		shaped.Priority = max(shaped.Priority, chosen.Priority)
		return shaped, nil
	}
	return builtin{Func: decide, TextIf: everyLink, markers: markers}
}

// shapeMarkers has the marker of each shape. Of several on one link, the first here counts.
var shapeMarkers = []string{"extract-lead", "extract-code", "extract-outline"}

// ShapeMarkers extracts a link that is marked extract-lead, extract-code or extract-outline,
// in that [Shape], even if it cites a whole file. If the link is also marked force-extract or
// extract-link, it has their priority.
func ShapeMarkers() Strategy {
	force := ForceMarker()
	decide := func(ctx context.Context, in Input) (Decision, error) {
		i := slices.IndexFunc(shapeMarkers, in.HasMarker)
		if i < 0 {
			return Decision{}, nil
		}
		forced, _ := force.Decide(ctx, in) // A marker never fails.
		decision, err := Shape(strings.TrimPrefix(shapeMarkers[i], "extract-")).Decide(ctx, in)
		decision.Priority = forced.Priority
		return decision, err
	}
	mayBeMarked := func(trailing string) bool {
		return slices.ContainsFunc(shapeMarkers, func(marker string) bool { return strings.Contains(trailing, marker) })
	}
	return builtin{Func: decide, TextIf: mayBeMarked, markers: shapeMarkers}
}
