package render

import (
	"context"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/demand"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// whyWithheld returns why nothing of a file may be published, or "". Every way by which
// a file could leave the tree asks it: as an embed, as an attachment, and as a link's target.
func (b *builder) whyWithheld(name string) string {
	reason, _ := b.reasons.Get(name, func() (string, error) {
		entry, err := b.engine.Tree().Stat(name)
		if err != nil || entry.Type.IsDir() || b.pages[entry.Real] != nil {
			return "", nil
		}
		if secret := b.engine.Tree().Guard(entry); secret != nil {
			return secret.Error(), nil
		}
		if source.IsMarkdown(entry.Path) || source.IsMarkdown(entry.Real) {
			return "it is not among the pages", nil
		}
		if b.engine.IsIgnored(entry.Path, false) || b.engine.IsIgnored(entry.Real, false) {
			return "it is ignored", nil
		}
		return "", nil
	})
	return reason
}

// mayBePage is false for a note that the secret guard refuses. A check warns of those.
func (b *builder) mayBePage(name string) bool {
	entry, _ := b.engine.Tree().Stat(name)
	return b.engine.Tree().GuardName(entry, tree.Guarded) == nil
}

// skipWithheld is the strategy that keeps the text of withheld files out of the pages.
type skipWithheld struct {
	demand.NoText
	builder *builder
}

func (s skipWithheld) Decide(_ context.Context, in strategy.Input) (strategy.Decision, error) {
	if s.builder.whyWithheld(in.Target.Path) != "" {
		return strategy.Skip("Its file is not published"), nil
	}
	return strategy.Decision{}, nil
}

// linkPlace tells a link by its file's real path, and by where its destination starts.
type linkPlace struct {
	path  string
	start int
}

// findWithheld notes the links of pages to withheld files, and returns a warning for each.
func (b *builder) findWithheld(links []validator.Link) []validator.Finding {
	var warnings []resolve.Finding
	for i := range links {
		link := &links[i]
		from := b.realPath(link.SourceFile)
		isText := scan.LinkKindOf(link.Kind).CitesPath() || link.Kind == parser.LinkCustom
		isShown := link.Status != validator.StatusError && !isText && b.pages[from] != nil
		if !isShown || b.whyWithheld(link.Target.Path) == "" {
			continue
		}
		b.withheld[linkPlace{from, link.Destination.Start}] = true
		warning := resolve.Finding{Path: link.SourceFile, Line: link.Line, Column: link.Column}
		warning.Status = resolve.Warning
		warning.Code = resolve.SkippedFile
		warning.Message = "Target is not published: " + link.Target.Path + " (" + b.whyWithheld(link.Target.Path) + ")"
		warnings = append(warnings, warning)
	}
	return public.Findings(b.engine.Severity().Weigh(warnings))
}

func (r *renderer) isWithheld(doc *excerpt.Document, link *scan.Link) bool {
	return r.withheld[linkPlace{doc.Path, link.Destination.Start}]
}

// unlinkEdits returns the edits that leave only the text of a span's wikilinks and inline
// links to withheld files.
func (r *renderer) unlinkEdits(doc *excerpt.Document, span source.Span) (edits []source.Edit) {
	from, to := source.StartingIn(doc.Index.Links, span)
	for i := from; i < to; i++ {
		switch link := &doc.Index.Links[i]; {
		case !r.isWithheld(doc, link):
		case link.Kind == scan.WikiLink:
			edits = append(edits, source.Edit{Span: link.Span, Text: wikilinkText(doc.LinkAt(link))})
		case (link.Kind == scan.MarkdownLink || link.Kind == scan.CursorLink) && link.Contains(link.Destination):
			edits = append(edits,
				source.Edit{Span: source.Span{Start: link.Start, End: link.Text.Start}},
				source.Edit{Span: source.Span{Start: link.Text.End, End: link.End}})
		}
	}
	return edits
}
