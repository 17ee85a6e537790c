package render

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// inliner expands the source into one page. It serves for one pass.
type inliner struct {
	*renderer
	writer *excerpt.Writer
	// visits has those of the pack, and then the source's embeds of its own parts.
	visits []pack.Visit
	// extracted has the extracted links of each document, in source order.
	extracted map[*excerpt.Document][]placedVisit
	// parts has the spans of each link that takes parts, by its Visit.Whole.
	parts     map[*resolve.Target][]source.Span
	templates map[templateKey]*template
	// expanding has the texts being expanded. An embed of one of them would be a cycle.
	expanding map[citedText]bool
	// inEmbeds is set once the source's own template is made. All later ones are of embeds.
	inEmbeds bool

	// headings has the headings written so far, with nil for each that an embed brought, and
	// places has where each comes from.
	headings []*scan.Anchor
	places   []place
	// writtenIDs has the ids of the source that became HTML anchors.
	writtenIDs []string
	// ids has the id that each heading of the source has on the page, by its offset in the
	// source. It is nil in the first pass.
	ids map[int]string

	out        prefixWriter
	expansions int
	// absorbsNextLine is as in template, for the text that was expanded last.
	absorbsNextLine bool

	// unlinked has, for each link that vet has seen, why only its text stays, or nil.
	unlinked map[place]*resolve.Judgement
	// For LinkWithin: the links that were met, those that were expanded, and the templates that
	// were written, by the path of their file.
	links    []pageLink
	replaced map[place]bool
	shown    map[string][]*template

	warned   map[*pack.Visit]bool
	findings []resolve.Finding
	// cursors give the findings their columns, in one pass over a long line.
	cursors map[*excerpt.Document]*source.Cursor
	// linkErr is the first error in resolving a link, or from Request.LinkURL.
	linkErr error
}

// inline expands the source. Embedded headings can take the ids of the source's own, and only
// the whole page tells which. So if links may lead to those, a second pass gives them the new ids.
func (r *renderer) inline(ctx context.Context, out *Output) error {
	in, err := r.expandPage(ctx, nil, out)
	if err != nil {
		return err
	}
	var ids map[int]string
	out.Headings, ids = in.readHeadings(out.Text)
	idsMayDiffer := in.Portable || slices.Contains(in.headings, nil)
	if r.LinkWithin {
		r.inward = in.linkInward(out.Headings)
	}
	if len(r.inward.fragments) > 0 || len(ids) > 0 && idsMayDiffer && in.mayLinkToOwnHeadings() {
		_, err = r.expandPage(ctx, ids, out)
	}
	return err
}

// expandPage makes one pass, and sets the output's text and findings. See inliner for ids.
func (r *renderer) expandPage(ctx context.Context, ids map[int]string, out *Output) (in *inliner, err error) {
	in = &inliner{
		renderer:  r,
		writer:    r.newWriter(),
		visits:    slices.Concat(r.pack.Visits, r.pack.OwnEmbeds),
		extracted: map[*excerpt.Document][]placedVisit{},
		templates: map[templateKey]*template{},
		expanding: map[citedText]bool{},
		parts:     map[*resolve.Target][]source.Span{},
		ids:       ids,
		unlinked:  map[place]*resolve.Judgement{},
		replaced:  map[place]bool{},
		shown:     map[string][]*template{},
		warned:    map[*pack.Visit]bool{},
		cursors:   map[*excerpt.Document]*source.Cursor{},
	}
	if out.Text, err = in.run(ctx); err != nil {
		return nil, fmt.Errorf("%s: %w", r.pack.Sources[0].Path, err)
	}
	out.Findings = public.Findings(r.pack.Severity.Weigh(slices.Compact(in.findings)))
	return in, nil
}

// mayLinkToOwnHeadings reports whether the page has embedded text, or the source a link with a fragment.
func (in *inliner) mayLinkToOwnHeadings() bool {
	doc := in.pack.Sources[0].Doc
	for _, link := range doc.Links(doc.Whole()) {
		if link.Fragment != "" {
			return true
		}
	}
	return len(in.templates) > 0
}

// run returns the text of the page.
func (in *inliner) run(ctx context.Context) (string, error) {
	own := in.pack.Sources[0].Stretch
	in.writer.Relink = func(doc *excerpt.Document, link *scan.Link) (source.Edit, bool) {
		return in.relink(ctx, doc, link)
	}
	if in.Portable {
		in.writer.MoreEdits = func(doc *excerpt.Document, span source.Span) []source.Edit {
			return append(in.portableEdits(doc, span), in.unlinkEdits(ctx, doc, span)...)
		}
	}
	if own.Span == own.Doc.Whole() {
		in.writer.Self = own.Doc
	}
	in.writer.Reserve(own.Doc, own.Span)
	for _, entry := range in.pack.Entries() {
		for _, piece := range entry {
			// Text that is cited twice is written twice, and its lone "%%" could pair with its copy's.
			for range min(len(piece.Visits), 2) {
				in.writer.Reserve(piece.Doc, piece.Span)
			}
		}
	}
	in.indexVisits()

	body := own.Span
	if in.Portable {
		body.Start = max(body.Start, own.Doc.Index.FrontMatter.End)
	}
	copied := in.writer.Copy(own.Doc, body, nil)
	var closer string
	if in.page != nil { // A page ends as its note does, unless definitions follow.
		closer, copied.Closer = copied.Closer, ""
	}
	if in.page != nil && in.page.request.KeepFrontMatter { // It stays as written, but its links are reported.
		in.unlinkEdits(ctx, own.Doc, own.Doc.Index.FrontMatter.Span)
	}
	root := in.newTemplate(own.Doc, copied)
	root.isRoot = true
	root.cited = citedText{Stretch: own}
	in.inEmbeds = true
	if err := in.expand(ctx, root, 0); err != nil {
		return "", err
	}
	text := in.out.String()
	if definitions := in.writer.Definitions(); definitions != "" {
		text = strings.TrimRight(text+closer, "\r\n") + "\n\n" + definitions + "\n"
	}
	return text, in.linkErr
}

// indexVisits fills extracted and parts.
func (in *inliner) indexVisits() {
	for i := range in.visits {
		v := &in.visits[i]
		if v.Outcome == pack.Extracted && in.parts[v.Whole] == nil {
			in.extracted[v.From] = append(in.extracted[v.From], placedVisit{v.Link.Span, i})
		}
		if v.Whole != nil {
			in.parts[v.Whole] = append(in.parts[v.Whole], v.Span())
		}
	}
	for _, links := range in.extracted {
		slices.SortFunc(links, byStart)
	}
}
