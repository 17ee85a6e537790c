// Package demand lets the built-in strategies tell the extractor that a file
// need not be read only to be skipped.
package demand

// NoText marks a strategy that never looks at a target's text or front matter.
type NoText struct{}

func (NoText) needsNoText() {}

// NeedsText reports whether a strategy may look at a target's text.
func NeedsText[Strategy any](strategy Strategy) bool {
	_, marked := any(strategy).(interface{ needsNoText() })
	return !marked
}
