package strategy

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"runtime"
	"strings"

	"github.com/mdpluck/mdpluck/parser"
)

// Only returns a decision that extracts just some parts of the target:
//
//	return strategy.Extract("Only the tables").Only(tables...), nil
//
// A part counts bytes of the target's file, as Target.Span and the spans of its blocks and
// declarations do. Parts are taken in the file's order. Those that overlap or touch are
// merged, and one that cuts a character is widened to hold it. A part outside the target
// fails the extraction.
//
// If there are no parts, or all are empty, the link is skipped with a reason that says so.
// Parts mean nothing to a decision that skips or abstains.
func (d Decision) Only(parts ...parser.Span) Decision {
	var encoded []byte
	for _, part := range parts {
		if part.Start != part.End {
			encoded = binary.AppendVarint(encoded, int64(part.Start))
			encoded = binary.AppendVarint(encoded, int64(part.End))
		}
	}
	d.isPartial = true
	d.parts = string(encoded)
	return d
}

// Parts returns the parts that were given to [Decision.Only], less the empty ones. If it was
// not called, ok is false, and the decision is about the whole target.
func (d Decision) Parts() (parts []parser.Span, ok bool) {
	for rest := []byte(d.parts); len(rest) > 0; {
		start, n := binary.Varint(rest)
		end, m := binary.Varint(rest[n:])
		parts = append(parts, parser.Span{Start: int(start), End: int(end)})
		rest = rest[n+m:]
	}
	return parts, d.isPartial
}

// Equal reports whether d == other. It lets go-cmp compare decisions.
func (d Decision) Equal(other Decision) bool { return d == other }

// checkParts fails if a strategy has decided to extract a part that is not in the target.
func checkParts(strategy Strategy, decision Decision, in Input) error {
	if decision.Action != ActionExtract {
		return nil
	}
	parts, _ := decision.Parts()
	whole := in.Target.Span
	for _, part := range parts {
		if part.Start < whole.Start || part.End < part.Start || whole.End < part.End {
			return fmt.Errorf("%s (%q) chose bytes %d to %d of %s, which are no part of the target at %d to %d",
				nameOf(strategy), decision.Reason, part.Start, part.End, in.Target.Path, whole.Start, whole.End)
		}
	}
	return nil
}

// nameOf returns a strategy's String, or else the name of its function or its type.
func nameOf(strategy Strategy) string {
	switch s := strategy.(type) {
	case fmt.Stringer:
		return s.String()
	case builtin: // Only a Marker can get here, since a caller gives it its decision.
		return "the marker " + strings.Join(s.markers, ", ")
	case Func:
		return runtime.FuncForPC(reflect.ValueOf(s).Pointer()).Name()
	}
	return fmt.Sprintf("%T", strategy)
}
