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
type PublicTarget[Type ~string, Symbols any] struct {
	Path, AbsPath      string
	AnchorType         Type
	AnchorName         string
	Span               parser.Span
	Text               string
	StartLine, EndLine int
	Document           parser.ParsedDocument
	Symbols            Symbols
}

// ExportTarget returns a target as callers see it. Symbols is the interface that a SymbolTable[D] implements.
func ExportTarget[Type ~string, Symbols any, D PublicDeclaration](
	s *Snapshot, t Target,
) (public PublicTarget[Type, Symbols]) {
	if t.Path == "" {
		return public
	}
	public.Path, public.AbsPath = t.Path, s.Absolute(t.Path)
	public.AnchorType = Type(t.Type)
	public.AnchorName = t.Name
	public.Span = parser.Span(t.Span)
	public.Text = t.Text()
	public.StartLine, public.EndLine = t.Lines()
	public.Document = t.Parsed()
	if t.Doc != nil && t.Doc.Index == nil && t.Secret == nil {
		public.Symbols, _ = any(SymbolTable[D]{t.Doc.File, s.config}).(Symbols)
	}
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
