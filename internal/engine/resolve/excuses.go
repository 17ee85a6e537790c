package resolve

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// The comments that excuse links.
const (
	ignoreLink  = "mdpluck-ignore" // the link before it
	ignoreStart = "mdpluck-ignore-start"
	ignoreEnd   = "mdpluck-ignore-end"
	ignoreFile  = "mdpluck-ignore-file"
)

// excuse returns why the user does not want a link judged, or "".
func (s *Snapshot) excuse(from *Document, link *Link) string {
	isMarker := func(c parser.Comment) bool { return c.Text == ignoreLink }
	switch excused := excusedIn(from); {
	case strings.Contains(link.Trailing, ignoreLink) && slices.ContainsFunc(link.Public().Comments(), isMarker):
		return "It is marked " + ignoreLink
	case excused.wholeFile:
		return "Its file is marked " + ignoreFile
	case excused.covers(link.Start):
		return "It follows " + ignoreStart
	case s.matchesIgnoreLinks(from.At, link.Written):
		return "It matches ignore-links"
	}
	return ""
}

func (s *Snapshot) matchesIgnoreLinks(file, destination string) bool {
	if s.config.IgnoreLinks != nil && s.config.IgnoreLinks.MatchString(destination) {
		return true
	}
	return slices.ContainsFunc(s.config.Overrides, func(o Override) bool {
		return o.IgnoreLinks != nil && o.IgnoreLinks.MatchString(destination) && tree.MatchesAny(o.Files, file)
	})
}

// excusedText is what the comments of a document excuse.
type excusedText struct {
	wholeFile bool
	spans     []source.Span // sorted, and apart from each other
}

func (e excusedText) covers(offset int) bool {
	_, after := source.StartingIn(e.spans, source.Span{End: offset + 1})
	return after > 0 && offset < e.spans[after-1].End
}

type excusedFact struct{}

// excusedIn reads a document's comments. A range that is never ended runs to the end of the text.
func excusedIn(doc *Document) excusedText {
	x := doc.Index
	if x == nil || len(x.Comments) == 0 {
		return excusedText{}
	}
	excused, _ := memo.Fact(&x.Facts, excusedFact{}, func() (e excusedText, _ error) {
		isOpen := false
		for _, comment := range x.Comments {
			switch word := firstWord(scan.CommentText(comment.Of(x.Text))); {
			case word == ignoreFile:
				e.wholeFile = true
			case word == ignoreStart && !isOpen:
				e.spans = append(e.spans, source.Span{Start: comment.End, End: len(x.Text)})
				isOpen = true
			case word == ignoreEnd && isOpen:
				e.spans[len(e.spans)-1].End = comment.Start
				isOpen = false
			}
		}
		return e, nil
	})
	return excused
}

// firstWord returns a comment's text without the reason that may follow its marker.
func firstWord(text string) string {
	if end := strings.IndexAny(text, ": \t\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}
