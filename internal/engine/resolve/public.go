package resolve

import "github.com/mdpluck/mdpluck/parser"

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

// PublicTarget converts to validator.Target.
type PublicTarget[AnchorType ~string] struct {
	Path, AbsPath      string
	AnchorType         AnchorType
	Span               parser.Span
	Text               string
	StartLine, EndLine int
	Document           parser.ParsedDocument
}

// ExportTarget returns a target as callers see it.
func ExportTarget[A ~string](s *Snapshot, t Target) (public PublicTarget[A]) {
	if t.Path == "" {
		return public
	}
	public = PublicTarget[A]{
		Path:       t.Path,
		AbsPath:    s.Absolute(t.Path),
		AnchorType: A(t.Type),
		Span:       parser.Span(t.Span),
		Text:       t.Text(),
		Document:   t.Parsed(),
	}
	public.StartLine, public.EndLine = t.Lines()
	return public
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
