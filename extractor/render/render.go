// Package render turns the result of an extraction into text for a reader or a
// language model, and fits it to a token budget.
//
//	out, err := render.Render(ctx, res, render.Request{
//		Format: render.Markdown, MaxTokens: 8000, CountTokens: tokens.Count,
//	})
//
// Rendering works from the documents that the result keeps, or from the contents of one that
// you made or edited. Only Request.Portable and Request.LinkURL may make it read further files,
// from the snapshot of the extraction.
package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/extractor/internal/private"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/validator"
)

// ErrBudgetTooSmall is wrapped by the error for a budget that cannot hold even
// the parts that are never left out.
var ErrBudgetTooSmall = errors.New("token budget is too small")

// Format is a form of output.
type Format string

// The formats. In Markdown and Inline the text stands alone: relative links are
// rebased, the definitions and footnotes that it uses come along, and a fence
// left open is closed.
const (
	// JSON is the result itself, with the text exactly as in the source.
	JSON Format = "json"
	// Markdown has each entry under "## File: path#anchor", and then what was
	// broken or over budget. The parts that a strategy took of one target share a
	// heading, and "…" marks each gap and names any headings above the next part.
	Markdown Format = "markdown"
	// XML has an <excerpt> for each entry and an <omitted> for what was broken
	// or over budget, inside <context>. The parts of one target share an <excerpt>,
	// and <gap/> marks each gap.
	XML Format = "xml"
	// Inline is the source with each extracted embed, and each extracted link
	// that is a paragraph by itself, replaced by its text. Output of more than
	// 64 MiB is refused with an error that wraps parser.ErrLimit.
	Inline Format = "inline"
)

// Request says how to render. The zero value gives JSON.
type Request struct {
	Format Format
	// OutputDir is the folder, from the root, to which links are rebased. If it
	// is empty, that is the first source's folder. It may start with ".." if the
	// extractor was given the root's folder.
	OutputDir string
	// IncludeSource puts the source first in Markdown and XML.
	IncludeSource bool
	// StripComments removes %% and HTML comments from every format but JSON.
	StripComments bool

	// Portable makes Inline plain CommonMark with GitHub's extensions. Wikilinks become
	// links and images, a block's id becomes an HTML anchor, and front matter and %%
	// comments are removed. A broken wikilink stays as it is written.
	Portable bool
	// ShiftHeadings changes the levels of the headings that Inline embeds, so that they
	// rank below the heading above the embed.
	ShiftHeadings bool
	// LinkWithin makes a link of Inline lead to its target's place on the page, if the page
	// embeds that text. Such a place gets an HTML anchor if it has no id.
	LinkWithin bool
	// LinkURL, if not nil, returns the destination that Inline writes for a link to a file.
	// It may be called more than once for one link.
	LinkURL func(Destination) (string, error)

	// MaxTokens, if positive, bounds the whole of Markdown and XML, and the
	// contents of JSON. Excerpts are kept whole: those of higher priority first,
	// then shallower, then earlier. Inline takes no budget.
	MaxTokens int
	// CountTokens is required with MaxTokens, and is not called without it.
	CountTokens func(text string) (int, error)
	// Ranker, if not nil, chooses the text that MaxTokens is spent on. Excerpts of a higher
	// priority still come first, and whole. Of another excerpt that does not fit, the best
	// parts are kept, and the result lists its link once more for each part.
	Ranker Ranker
	// Shrink makes an excerpt that does not fit MaxTokens give its strategy.Outline. The room
	// that is left at the end goes to the strategy.Lead of each of its sections. The result
	// lists its link as over the budget, and once more for each part. With a Ranker, this
	// gets only the room that the ranker leaves. Without MaxTokens it does nothing.
	Shrink bool
}

// Output is a rendered result.
type Output struct {
	Text string
	// Result is the one that Text shows. Under a budget it is a new one, in
	// which the links left out are skipped and Stats.Tokens is set.
	Result *extractor.Result
	// Headings has the headings of Text, in order, if the format is Inline.
	Headings []Heading
	// Findings has the result's findings, and then the links that Inline could not expand.
	Findings []validator.Finding
}

// Render renders the result of any [extractor.Extractor]. One that is as an extractor of this
// module returned it is rendered from its documents, so a pack can hold text that its entries do not.
//
// A result that you made or have edited, as to redact it, is rendered from its ContentIndex alone.
// Each entry is shown under its first source, or under its lines if an edit took a word of the anchor
// out of it. No definition or footnote comes along, and broken links are only counted. A budget goes
// to shallower and then earlier entries, and in Output.Result each link then cites a whole entry.
// The [Inline] format and Request.IncludeSource fail with [ErrNeedsDocuments].
//
// [JSON] without a budget is the result as it stands. To redact that, also edit what quotes the
// documents outside the entries: the texts and reasons of links, and the anchors of sources.
func Render(ctx context.Context, result *extractor.Result, request Request) (*Output, error) {
	if result == nil {
		return nil, errors.New("the result is nil")
	}
	origin := private.Unwrap(result)
	var r *renderer
	var err error
	if origin.Matches(result) {
		r, err = newRenderer(origin.Pack, request)
	} else {
		r, err = newContentsRenderer(ctx, result, request)
	}
	if err != nil {
		return nil, err
	}
	out := &Output{Result: result}
	switch {
	case r.Format == Inline:
		err = r.inline(ctx, out)
	case r.MaxTokens > 0:
		var fitted trial
		if fitted, err = r.fit(ctx); err != nil {
			return nil, err
		}
		out.Text = fitted.text
		out.Result = origin.ResultOf(fitted.pack)
		out.Result.Stats.Tokens = &fitted.tokens
		out.Result.Unchecked = slices.Clone(result.Unchecked)
		out.Result.Findings = slices.Clone(result.Findings)
	case r.Format != JSON:
		out.Text, err = r.write(ctx, r.pack, inFull)
	}
	if err == nil && r.Format == JSON {
		out.Text, err = indentedJSON(out.Result)
	}
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	out.Findings = slices.Concat(result.Findings, out.Findings)
	return out, nil
}

// renderer renders one pack for one request.
type renderer struct {
	Request
	pack   *pack.Pack
	folder excerpt.Folder
	layout layout // nil for JSON and Inline
	// scores has the ranker's best score for a part of each link's text.
	scores map[*resolve.Link]float64
	// page is nil unless a Publisher is making a page.
	page *pageWriter
	// inward is empty until a first pass with LinkWithin is over.
	inward inward
	// shrunkFrom has an index for each of the pack's last visits: that of the visit which
	// was shrunk to give it.
	shrunkFrom []int
}

// newRenderer fails if the request's fields do not go together.
func newRenderer(p *pack.Pack, request Request) (*renderer, error) {
	r := &renderer{Request: request, pack: p}
	r.Format = cmp.Or(r.Format, JSON)
	switch r.Format {
	case Markdown:
		r.layout = markdownLayout{}
	case XML:
		r.layout = xmlLayout{}
	case JSON, Inline:
	default:
		return nil, fmt.Errorf("unknown format %q: want json, markdown, xml or inline", r.Format)
	}
	switch {
	case r.MaxTokens < 0:
		return nil, fmt.Errorf("Request.MaxTokens is negative: %d", r.MaxTokens)
	case r.MaxTokens > 0 && r.Format == Inline:
		return nil, errors.New("the inline format takes no token budget (Request.MaxTokens)")
	case r.Ranker != nil && r.MaxTokens == 0:
		return nil, errors.New("Request.Ranker needs Request.MaxTokens")
	case r.Format != Inline && (r.Portable || r.ShiftHeadings || r.LinkURL != nil):
		return nil, errors.New("only the inline format can be portable, shift headings or take URLs")
	case r.Format != Inline && r.LinkWithin:
		return nil, errors.New("only the inline format can link within its page")
	case r.Format == Inline && len(p.Sources) != 1:
		return nil, errors.New("the inline format takes one source")
	case r.MaxTokens > 0 && r.CountTokens == nil:
		return nil, errors.New("Request.MaxTokens needs Request.CountTokens")
	}
	sourceDir := "."
	if len(p.Sources) > 0 {
		sourceDir = path.Dir(p.Sources[0].Doc.Path)
	}
	var err error
	r.folder, err = excerpt.NewFolder(cmp.Or(r.OutputDir, sourceDir), p.RootDir)
	return r, err
}

// withOwnPack returns a renderer with a copy of the pack, to which visits can be added.
func (r *renderer) withOwnPack() *renderer {
	own := *r
	own.pack = new(*r.pack)
	own.pack.Visits = slices.Clone(r.pack.Visits)
	return &own
}

// citedStretch returns the text that a visit's link leads to.
func citedStretch(v *pack.Visit) pack.Stretch { return pack.Stretch{Doc: v.To, Span: v.Span()} }

func (r *renderer) newWriter() *excerpt.Writer {
	return excerpt.NewWriter(excerpt.Options{Folder: r.folder, StripComments: r.StripComments})
}
