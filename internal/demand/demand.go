// Package demand lets the built-in strategies tell the extractor that a file
// need not be read only to be skipped.
package demand

// NoText marks a strategy that never looks at a target's text or front matter.
type NoText struct{}

func (NoText) needsText(string) bool { return false }

// TextIf marks a strategy that looks at them only for some links, which it tells by the text
// that follows each on its line. If it is nil, the strategy never looks.
type TextIf func(trailing string) bool

func (f TextIf) needsText(trailing string) bool { return f != nil && f(trailing) }

// NeedsText reports whether a strategy may look at the target of a link that trailing follows.
func NeedsText[Strategy any](strategy Strategy, trailing string) bool {
	marked, ok := any(strategy).(interface{ needsText(string) bool })
	return !ok || marked.needsText(trailing)
}
