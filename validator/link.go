package validator

import (
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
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
	// page and absPage are the paths of the page that the link leads to, if that includes the target.
	page, absPage string
}

// Finding returns the link's verdict with its position.
func (l Link) Finding() Finding {
	return Finding{l.SourceFile, l.Line, l.Column, l.Status, l.Code, l.Message, l.Suggestion}
}

func (s *Snapshot) newLink(c *resolve.Citation) Link {
	v := &c.Verdict
	link := Link{
		Link:            c.Link.Public(),
		SourceFile:      c.File,
		SameFile:        v.SameFile,
		Target:          newTarget(s.engine(), v.Target),
		Status:          Status(v.Status),
		Code:            Code(v.Code),
		Message:         v.Message,
		Suggestion:      v.Suggestion,
		RecommendedPath: v.RecommendedPath,
		written:         c.Link.Written,
	}
	if v.Target.Doc != nil && v.Target.Doc.Host != nil && c.Link.Kind.IsURL() {
		link.page = v.Target.Doc.Host.At
		link.absPage = s.engine().Absolute(link.page)
	}
	return link
}
