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

const (
	maxInlineBytes = 64 << 20
	// maxExpansions ends embeds that multiply without adding text.
	maxExpansions = maxInlineBytes / 16
)

var errInlineSize = fmt.Errorf("inline output is %w of 64 MiB: embeds that embed each other repeatedly multiply", source.ErrLimit)

// inliner expands the source into one document.
type inliner struct {
	*renderer
	writer    *excerpt.Writer
	citations []pack.Citation // the pack's, and the source's own embeds
	extracted map[*excerpt.Document][]placed
	templates map[templateKey]*template
	active    map[pack.Stretch]bool // being expanded
	// passed has the headings written so far, with nil for those of embeds. ids has, in a
	// second run, the ids of the source's own by their offsets.
	passed []*scan.Anchor
	ids    map[int]string
	depth  int   // of the template that is being made
	err    error // of a link

	out        prefixWriter
	expansions int
	// absorbs is set if the text just expanded would take in the next line.
	absorbs  bool
	warned   map[*pack.Citation]bool
	findings []resolve.Finding
}

// inline expands the source. If embeds bring headings it does so twice, since only the
// whole page tells what ids its own have.
func (r *renderer) inline(ctx context.Context, out *Output) error {
	in, err := r.expandWith(ctx, nil, out)
	if err != nil {
		return err
	}
	var ids map[int]string
	out.Headings, ids = in.readHeadings(out.Text)
	if len(ids) > 0 && (in.Portable || slices.Contains(in.passed, nil)) && in.linksToItself() {
		_, err = r.expandWith(ctx, ids, out)
	}
	return err
}

// expandWith sets the output's text and findings, given the ids of the source's headings.
func (r *renderer) expandWith(ctx context.Context, ids map[int]string, out *Output) (in *inliner, err error) {
	in = &inliner{
		renderer: r, citations: slices.Concat(r.pack.Citations, r.pack.OwnEmbeds), writer: r.newWriter(), ids: ids,
		extracted: map[*excerpt.Document][]placed{}, templates: map[templateKey]*template{}, warned: map[*pack.Citation]bool{},
		active: map[pack.Stretch]bool{},
	}
	if out.Text, err = in.run(ctx); err != nil {
		return nil, fmt.Errorf("%s: %w", r.pack.Sources[0].Path, err)
	}
	out.Findings = public.Findings(r.pack.Severity.Weigh(slices.Compact(in.findings)))
	return in, nil
}

func (in *inliner) linksToItself() bool {
	doc := in.pack.Sources[0].Doc
	return len(in.templates) > 1 || slices.ContainsFunc(doc.Links(), func(link resolve.Link) bool { return link.Fragment != "" })
}

func (in *inliner) run(ctx context.Context) (string, error) {
	p := in.pack
	in.writer.Relink = func(doc *excerpt.Document, link *scan.Link) (source.Edit, bool) { return in.relink(ctx, doc, link) }
	if in.Portable {
		in.writer.MoreEdits = in.plain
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

	body := whole.Span
	if in.Portable {
		body.Start = max(body.Start, whole.Doc.Index.FrontMatter.End)
	}
	root := in.cut(whole.Doc, in.writer.Copy(whole.Doc, body, nil))
	root.isRoot, root.cited, in.templates[templateKey{whole, -1}] = true, whole, root
	in.depth = 1
	if err := in.expand(ctx, root, 0); err != nil {
		return "", err
	}
	text := in.out.String()
	if definitions := in.writer.Definitions(); definitions != "" {
		text = strings.TrimRight(text, "\r\n") + "\n\n" + definitions + "\n"
	}
	return text, in.err
}

// expand writes a template that is depth links away from the source, which
// itself is at 0.
func (in *inliner) expand(ctx context.Context, t *template, depth int) error {
	in.expansions++
	if in.expansions%1024 == 0 && ctx.Err() != nil {
		return ctx.Err()
	}
	in.active[t.cited], t.level = true, t.below
	headings := t.headings
	if !t.written {
		t.written = true
		in.writer.Expect(t.stretch.Doc, t.stretch.Span)
	}
	for i := range t.slots {
		in.out.write(t.slots[i].before)
		headings = in.pass(t, headings, t.slots[i].citation.Link.Start)
		if err := in.fill(ctx, &t.slots[i], depth, t.level); err != nil {
			return err
		}
	}
	in.out.write(t.rest)
	in.pass(t, headings, t.stretch.End)
	in.active[t.cited], in.absorbs = false, t.absorbs || in.absorbs && t.rest == ""
	if in.out.full() || in.expansions > maxExpansions {
		return errInlineSize
	}
	return nil
}

func (in *inliner) fill(ctx context.Context, s *slot, depth, level int) error {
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
		s.target = in.templateOf(s.citation, level)
	}
	switch t := s.target; {
	case in.active[t.cited]:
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
