package resolve

// Both package validator and package extractor hand findings and targets to callers,
// and the engine cannot import their types. So the structs below have the same
// fields as the public ones, and a plain Go conversion does the rest.

// PublicFinding converts to validator.Finding.
type PublicFinding[Status, Code ~string] struct {
	Path         string
	Line, Column int
	Status       Status
	Code         Code
	Message      string
	Suggestion   string
}

// ExportFinding returns a finding as callers see it.
func ExportFinding[S, C ~string](f Finding) PublicFinding[S, C] {
	return PublicFinding[S, C]{f.Path, f.Line, f.Column, S(f.Status), C(f.Code), f.Message, f.Suggestion}
}

// ExportTarget returns a target as callers see it. Public must be validator.Target, which has
// an unexported field, so that only its own package can make one.
func ExportTarget[Public any](s *Snapshot, t Target) Public {
	return s.config.ExportTarget.(func(*Snapshot, Target) Public)(s, t)
}

// PublicUnchecked converts to validator.Unchecked.
type PublicUnchecked struct {
	SourceFile               string
	Line, Column             int
	Raw, Destination, Reason string
}

// ExportUnchecked returns an unchecked link of the file called name as callers see it.
func ExportUnchecked(name string, link *Link, verdict *Verdict) PublicUnchecked {
	return PublicUnchecked{name, link.Line, link.Column, link.Raw, link.Written, verdict.Message}
}
