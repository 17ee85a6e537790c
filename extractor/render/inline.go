package render

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/extractor/internal/pack"
	"github.com/mdpluck/mdpluck/extractor/internal/public"
	"github.com/mdpluck/mdpluck/internal/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/validator"
)

const (
	maxInlineBytes = 64 << 20
	// maxExpansions ends embeds that multiply without adding text.
	maxExpansions = maxInlineBytes / 16
)

var errInlineSize = fmt.Errorf("inline output is %w of 64 MiB: embeds that embed each other repeatedly multiply", source.ErrLimit)

// inliner expands the source into one document.
type inliner struct {
	pack      *pack.Pack
	writer    *excerpt.Writer
	citations []pack.Citation // the pack's, and the source's own embeds
	extracted map[*excerpt.Document][]placed
	templates map[pack.Stretch]*template

	out        prefixWriter
	expansions int
	// absorbs is set if the text just expanded would take in the next line.
	absorbs  bool
	warned   map[*pack.Citation]bool
	findings []resolve.Finding
}

func (r *renderer) inline(ctx context.Context) (string, []validator.Finding, error) {
	p := r.pack
	in := &inliner{
		pack: p, citations: slices.Concat(p.Citations, p.OwnEmbeds), writer: r.newWriter(), extracted: map[*excerpt.Document][]placed{},
		templates: map[pack.Stretch]*template{}, warned: map[*pack.Citation]bool{},
	}
	whole := p.Sources[0].Stretch
	if whole.Span == whole.Doc.Whole() {
		in.writer.Self = whole.Doc
	}
	in.writer.Reserve(whole.Doc, whole.Span)
	for _, entry := range p.Entries() {
		for _, piece := range entry {
			for range min(len(piece.Citations), 2) { // It may stand twice.
				in.writer.Reserve(piece.Doc, piece.Span)
			}
		}
	}
	for i := range in.citations {
		if c := &in.citations[i]; c.Outcome == pack.Extracted {
			in.extracted[c.From] = append(in.extracted[c.From], placed{c.Link.Span, i})
		}
	}
	for _, links := range in.extracted {
		slices.SortFunc(links, byStart)
	}

	root := in.cut(whole.Doc, in.writer.Copy(whole.Doc, whole.Span, nil))
	in.templates[whole] = root
	if err := in.expand(ctx, root, 0); err != nil {
		return "", nil, fmt.Errorf("%s: %w", p.Sources[0].Path, err)
	}
	text := in.out.String()
	if definitions := in.writer.Definitions(); definitions != "" {
		text = strings.TrimRight(text, "\r\n") + "\n\n" + definitions + "\n"
	}
	return text, public.Findings(p.Severity.Weigh(in.findings)), nil
}

// expand writes a template that is depth links away from the source, which
// itself is at 0.
func (in *inliner) expand(ctx context.Context, t *template, depth int) error {
	in.expansions++
	if in.expansions%1024 == 0 && ctx.Err() != nil {
		return ctx.Err()
	}
	t.active = true
	if !t.written {
		t.written = true
		in.writer.Expect(t.stretch.Doc, t.stretch.Span)
	}
	for i := range t.slots {
		in.out.write(t.slots[i].before)
		if err := in.fill(ctx, &t.slots[i], depth); err != nil {
			return err
		}
	}
	in.out.write(t.rest)
	t.active, in.absorbs = false, t.absorbs || in.absorbs && t.rest == ""
	if in.out.full() || in.expansions > maxExpansions {
		return errInlineSize
	}
	return nil
}

func (in *inliner) fill(ctx context.Context, s *slot, depth int) error {
	if depth == 0 || !s.citation.IsEmbed() {
		depth++
	}
	if depth > in.pack.MaxDepth {
		in.out.write(s.link)
		return nil
	}
	if s.inCode {
		in.out.push(s.prefix)
		in.out.write(codeOf(s.citation))
		in.out.pop(s.prefix)
		return nil
	}
	if s.target == nil {
		s.target = in.templateOf(s.citation)
	}
	switch t := s.target; {
	case t.active:
		in.keepLink(s, "Not expanded, as it would start a cycle")
	case s.oneLine && !t.isOneLine():
		in.keepLink(s, "Not expanded, as a table cell or heading holds only one line")
	case s.oneLine:
		in.out.write(strings.ReplaceAll(strings.ReplaceAll(t.rest, `\|`, "|"), "|", `\|`))
	default:
		in.out.push(s.prefix)
		defer in.out.pop(s.prefix)
		if s.textBefore && !t.prose {
			in.out.write("\n\n")
		} else if s.lineBefore && !s.afterEmbed && !t.interrupts {
			in.out.write("\n")
		}
		if err := in.expand(ctx, t, depth); err != nil {
			return err
		}
		if s.textAfter && !t.prose {
			in.out.write("\n\n")
			in.out.continueLine()
		} else if s.lineAfter && (in.absorbs || s.beforeEmbed) {
			in.out.write("\n")
			in.out.blankPrefix() // The line ending is the paragraph's own.
		}
	}
	return nil
}

func (in *inliner) keepLink(s *slot, why string) {
	in.out.write(s.link)
	if c := s.citation; !in.warned[c] {
		in.warned[c] = true
		in.findings = append(in.findings, resolve.Judgement{Status: resolve.Warning, Code: resolve.NotExpanded, Message: why + ": " + c.Link.Raw}.At(c.FromPath, c.Link))
	}
}
