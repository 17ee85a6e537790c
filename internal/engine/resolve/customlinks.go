package resolve

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Finder is a caller's function that finds the links of the caller's own syntax.
type Finder func(context.Context, *Document) ([]FoundLink, error)

// FoundLink is validator.FoundLink, which has the contract.
type FoundLink struct {
	source.Span
	Path, Fragment string
	Respell        func(path, fragment string) (text string, ok bool)
}

// customLinks is the source of the links that a caller's finders find. Their destinations
// stand nowhere in the text, so each is spelt from its parts, and has the link's whole span.
type customLinks struct{}

func (customLinks) Find(ctx context.Context, s *Snapshot, in Segment, visit func(*Link) error) error {
	found, err := s.foundIn(ctx, in.Doc)
	if len(found) == 0 {
		return err
	}
	doc := in.Doc
	cursor := source.Cursor{Lines: doc.Lines()}
	from, to := source.StartingIn(found, in.Span)
	for i := from; i < to; i++ {
		f := &found[i]
		link := Link{Raw: f.Of(doc.Text), Label: f.Of(doc.Text), Path: f.Path, Fragment: f.Fragment, found: f}
		link.Link = scan.Link{Span: f.Span, Text: f.Span, Destination: f.Span, Kind: scan.CustomLink}
		link.Block = int32(doc.Index.BlockAt(f.Start))
		link.Trailing = trailingOf(doc, f.End, found[i+1:])
		link.Line, link.Column = cursor.At(f.Start)
		link.spell()
		if err := visit(&link); err != nil {
			return err
		}
	}
	return nil
}

// Respell refuses text that would shift lines, since plans know a target by its lines.
func (customLinks) Respell(_ *Document, link *Link) (source.Edit, bool) {
	if link.found.Respell == nil {
		return source.Edit{}, false
	}
	text, ok := link.found.Respell(link.Path, link.Fragment)
	keepsLines := len(source.SplitLines(text+".")) == len(source.SplitLines(link.Raw+"."))
	return source.Edit{Span: link.Span, Text: text}, ok && text != "" && keepsLines && utf8.ValidString(text)
}

// trailingOf returns what follows an offset on its line, up to the next link.
func trailingOf(doc *Document, at int, later []FoundLink) string {
	rest := source.Span{Start: at, End: max(at, doc.Lines().At(at).End)}
	if len(later) > 0 {
		rest.End = min(rest.End, later[0].Start)
	}
	if from, to := source.StartingIn(doc.Index.Links, rest); from < to {
		rest.End = doc.Index.Links[from].Start
	}
	return rest.Of(doc.Text)
}

// endTrailing leaves the markers after a found link to that link alone.
func endTrailing(doc *Document, link *Link, found []FoundLink) {
	rest := source.Span{Start: link.End, End: doc.Lines().At(link.End).End}
	from, to := source.StartingIn(found, rest)
	if from == to {
		return
	}
	next := found[from]
	before, _, _ := strings.Cut(link.Trailing, next.Of(doc.Text))
	if isInComment := strings.Count(before, "<!--") > strings.Count(before, "-->"); !isInComment {
		link.Trailing = before
	}
}

// foundIn asks the finders about a document, once. The links are in order.
func (s *Snapshot) foundIn(ctx context.Context, doc *Document) ([]FoundLink, error) {
	if len(s.config.Finders) == 0 {
		return nil, nil
	}
	return doc.page.found.Get(func() ([]FoundLink, error) {
		var all []FoundLink
		for _, find := range s.config.Finders {
			found, err := find(ctx, doc)
			if err != nil {
				return nil, fmt.Errorf("%s: link finder: %w", doc.Path, err)
			}
			all = append(all, found...)
		}
		slices.SortStableFunc(all, func(a, b FoundLink) int { return a.Start - b.Start })
		if err := checkFound(doc, all); err != nil || len(all) == 0 {
			return nil, err
		}
		taken := takenSpans(doc.Index)
		isLeftOut := func(f FoundLink) bool { return isTaken(taken, f.Span) || isInURL(doc, f.Start) }
		return slices.DeleteFunc(all, isLeftOut), nil
	})
}

// checkFound returns the first fault among some sorted links.
func checkFound(doc *Document, found []FoundLink) error {
	for i, f := range found {
		fault := ""
		switch {
		case f.Start < 0 || f.End > len(doc.Text):
			fault = fmt.Sprintf("lie outside the document, which has %d", len(doc.Text))
		case f.Len() <= 0:
			fault = "hold no text"
		case !source.IsBoundary(doc.Text, f.Start) || !source.IsBoundary(doc.Text, f.End):
			fault = "start or end inside a character"
		case f.Path == "" && f.Fragment == "":
			fault = "are a link with neither a path nor a fragment"
		case i > 0 && f.Start < found[i-1].End:
			fault = fmt.Sprintf("overlap the link at bytes %d to %d", found[i-1].Start, found[i-1].End)
		default:
			continue
		}
		return fmt.Errorf("%s: link finder: bytes %d to %d %s", doc.Path, f.Start, f.End, fault)
	}
	return nil
}

// takenSpans returns where a found link does not count: in code blocks, and in what the
// scanner has read as links. They are sorted, and each ends no sooner than those before it.
func takenSpans(x *scan.Index) (taken []source.Span) {
	for _, link := range slices.Concat(x.Links, x.NearMisses, x.Modules) {
		taken = append(taken, link.Span)
	}
	for _, block := range x.Blocks {
		switch block.Kind {
		case scan.IndentedCode, scan.LinkDefinition:
			taken = append(taken, block.Span)
		case scan.Fence: // Its opening line is free, for a directive such as ```{include} a.md.
			if body := (source.Span{Start: x.Lines.At(block.Start).End, End: block.End}); body.Len() > 0 {
				taken = append(taken, body)
			}
		}
	}
	slices.SortFunc(taken, byStart)
	for i := 1; i < len(taken); i++ {
		taken[i].End = max(taken[i].End, taken[i-1].End)
	}
	return taken
}

func isTaken(taken []source.Span, span source.Span) bool {
	_, before := source.StartingIn(taken, source.Span{End: span.End})
	return before > 0 && span.Start < taken[before-1].End
}

// isInURL reports whether an offset lies in a URL, after its scheme.
func isInURL(doc *Document, at int) bool {
	const longestURL = 2048
	before := doc.Text[max(0, at-longestURL):at]
	return strings.Contains(before[strings.LastIndexAny(before, " \t\r\n<>\"')|")+1:], "://")
}
