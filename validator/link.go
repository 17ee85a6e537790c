package validator

import (
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/wire"
	"github.com/mdpluck/mdpluck/parser"
)

// Link is a link with its verdict.
type Link struct {
	parser.Link
	// SourceFile is the file that holds the link.
	SourceFile string
	// SameFile is set if the link leads to the file that holds it.
	SameFile bool
	// Target is as much as was found: a link to a missing anchor has its file.
	Target Target

	Status Status
	// Code, Message and Suggestion are as in a Finding, and empty if the link
	// is valid.
	Code                Code
	Message, Suggestion string
	// RecommendedPath is the path to write instead, if a fallback found the file.
	RecommendedPath string

	written string // the destination as it stands in the file
	earlier string // the text that it cited in the past, for Diff
}

// Finding returns the link's verdict with its position.
func (l Link) Finding() Finding {
	return Finding{l.SourceFile, l.Line, l.Column, l.Status, l.Code, l.Message, l.Suggestion}
}

// AnchorType says what part of a file is cited. It is empty for a whole file.
type AnchorType string

// The types of anchor.
const (
	AnchorHeader AnchorType = "header" // a heading or an HTML anchor
	AnchorBlock  AnchorType = "block"
	AnchorLines  AnchorType = "lines"
	AnchorRegion AnchorType = "region" // the lines between two markers
	AnchorSymbol AnchorType = "symbol" // a declaration in source code
)

// MarshalJSON gives null for a whole file.
func (t AnchorType) MarshalJSON() ([]byte, error) { return wire.Marshal(wire.OrNull(string(t))) }

// Target is what a link cites.
type Target struct {
	// Path is the file, from the root. For a folder it is the README, if there
	// is one.
	Path string
	// AbsPath is the same from the root's folder on disk, if that is known, and
	// else equals Path. It too uses "/".
	AbsPath    string
	AnchorType AnchorType

	// The rest is set once the file has been read. Validate does not read a file
	// that is cited without an anchor. Text and Document stay empty for a file that
	// may be a secret, unless the request allows those.

	// Span is the cited part of the file's content, and Text is that part.
	Span               parser.Span
	Text               string
	StartLine, EndLine int
	// Document is the whole file, if it is Markdown.
	Document parser.ParsedDocument
}

func (s *Snapshot) newLink(c *resolve.Citation) Link {
	v := &c.Verdict
	return Link{
		Link:            c.Link.Public(),
		SourceFile:      c.File,
		SameFile:        v.SameFile,
		Target:          s.newTarget(v.Target),
		Status:          Status(v.Status),
		Code:            Code(v.Code),
		Message:         v.Message,
		Suggestion:      v.Suggestion,
		RecommendedPath: v.RecommendedPath,
		written:         c.Link.Written,
	}
}

func (s *Snapshot) newTarget(t resolve.Target) Target {
	return Target(resolve.ExportTarget[AnchorType](s.engine(), t))
}
