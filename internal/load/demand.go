package load

// NeedsNoText marks a strategy that never looks at a target's text or front
// matter, so that a file need not be read only to be skipped.
type NeedsNoText struct{}

func (NeedsNoText) needsNoText() {}

// NeedsText reports whether a strategy may look at a target's text.
func NeedsText[Strategy any](strategy Strategy) bool {
	_, marked := any(strategy).(interface{ needsNoText() })
	return !marked
}
