package change

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Plan is a change after which every link cites what it does now.
type Plan struct {
	Moves tree.Moves
	// Files is by the real path before the moves.
	Files map[string]*Edited
	// Findings names the files whose links could not be seen.
	Findings []resolve.Finding
}

// Edited is a file with the new text for some of its spans.
type Edited struct {
	Text  string
	texts map[source.Span]string
}

// Edits returns them in order.
func (e *Edited) Edits() (edits []source.Edit) {
	for span, text := range e.texts {
		if text != span.Of(e.Text) {
			edits = append(edits, source.Edit{Span: span, Text: text})
		}
	}
	source.SortEdits(edits)
	return edits
}

func (p *Plan) edit(doc *resolve.Document, span source.Span, text string) {
	if p.Files[doc.Path] == nil {
		p.Files[doc.Path] = &Edited{doc.Text, map[source.Span]string{}}
	}
	p.Files[doc.Path].texts[span] = text
}

// tree returns the snapshot as it is once the plan has been carried out.
func (p *Plan) tree(s *resolve.Snapshot) *resolve.Snapshot {
	texts := map[string]string{}
	for name, file := range p.Files {
		texts[name] = source.Apply(file.Text, source.Span{End: len(file.Text)}, file.Edits())
	}
	return s.Planned(&p.Moves, texts)
}

// mend is a new destination for a link, or why it can have none.
type mend struct {
	*Citation
	edit source.Edit
	err  error
}

// complete adds the edits that the links need. It judges every link in the planned
// tree, and mends, until a round finds nothing: one edit may change what another link
// needs, as when a heading holds a link, or a book's summary lists a page.
func (p *Plan) complete(ctx context.Context, s *resolve.Snapshot, readings []*Reading) error {
	const maxRounds = 6
	for round := 1; ; round++ {
		planned, found := p.tree(s), make([][]mend, len(readings))
		err := parallel.Each(ctx, len(readings), func(i int) (err error) {
			found[i], err = p.check(ctx, planned, readings[i])
			return err
		})
		if err != nil {
			return err
		}
		var refusal error
		progress := false
		for i, mends := range found {
			for _, m := range mends {
				if m.err == nil {
					p.edit(readings[i].Doc, m.edit.Span, m.edit.Text)
					m.err, progress = errNoSpelling, true // Its pages may disagree on it.
				}
				if refusal == nil {
					refusal = fmt.Errorf("%s:%d: %s: %w", readings[i].Doc.Path, m.Line, m.Raw, m.err)
				}
			}
		}
		if !progress || round == maxRounds {
			maps.DeleteFunc(p.Files, func(_ string, file *Edited) bool { return len(file.Edits()) == 0 })
			return refusal
		}
	}
}

var errNoSpelling = errors.New("no spelling of this link would cite what it does now")

// check returns what the links of a reading need in the planned tree.
func (p *Plan) check(ctx context.Context, planned *resolve.Snapshot, r *Reading) (mends []mend, err error) {
	if len(r.Citations) == 0 && (r.Doc.Site == nil || p.Moves.After(r.Doc.At) == r.Doc.At) {
		return nil, nil
	}
	doc, err := p.reread(ctx, planned, r)
	if err != nil {
		return nil, fmt.Errorf("%s could not be read after the change: %w", r.entry.Path, err)
	}
	if r.Doc.Site != nil && doc.Site == nil {
		if err := p.checkContent(r.Doc.Page()); err != nil {
			return nil, err
		}
	}
	edited := p.readBack(r, doc)
	for i := range r.Citations {
		c := &r.Citations[i]
		link, isEdited := edited[c.Destination]
		if !isEdited {
			link = &c.Link
		}
		better := link
		switch a := p.after(aimOf(&c.Verdict)); {
		case link == nil:
		case a.file == "" && !isEdited:
			better = p.keepMissing(ctx, r.Doc, doc, c)
		case a.file != "":
			v, err := planned.Judge(ctx, doc, link)
			if err != nil {
				return nil, err
			}
			if !a.isMet(&v) {
				better = respell(ctx, planned, doc, link, a)
			}
		}
		if better == nil || better != link {
			mends = append(mends, newMend(r.Doc, c, better))
		}
	}
	return mends, nil
}

func newMend(doc *resolve.Document, c *Citation, better *resolve.Link) mend {
	if better != nil {
		if edit, ok := Edit(doc, better); ok {
			return mend{Citation: c, edit: edit}
		}
	}
	return mend{Citation: c, err: errNoSpelling}
}

func (p *Plan) after(a aim) aim {
	a.via, a.file = p.Moves.After(a.via), p.Moves.After(a.file)
	return a
}

// reread returns a reading's document in the planned tree.
func (p *Plan) reread(ctx context.Context, planned *resolve.Snapshot, r *Reading) (*resolve.Document, error) {
	find := func(old tree.Entry) tree.Entry {
		file := p.Moves.After(old.Real)
		if entry, err := planned.Tree().Stat(p.Moves.After(old.Path)); err == nil && entry.Real == file {
			return entry
		}
		return tree.Entry{Path: file, Real: file}
	}
	if r.Doc.Host == nil {
		return planned.Markdown(ctx, find(r.entry))
	}
	page, err := planned.Markdown(ctx, find(r.host))
	if err != nil {
		return nil, err
	}
	return planned.Included(ctx, find(r.entry), page)
}

// readBack returns, by their old destination, the links that have been edited. One is
// nil if the new text is no longer read as that link.
func (p *Plan) readBack(r *Reading, doc *resolve.Document) map[source.Span]*resolve.Link {
	file := p.Files[r.Doc.Path]
	if file == nil {
		return nil
	}
	starts, shift := map[source.Span]int{}, 0
	for _, edit := range file.Edits() {
		starts[edit.Span], shift = edit.Start+shift, shift+len(edit.Text)-edit.Len()
	}
	before, after := destinations(r.Doc.Index), destinations(doc.Index)
	links := map[source.Span]*resolve.Link{}
	for i := range r.Citations {
		c := &r.Citations[i]
		span, between := slot(r.Doc, &c.Link)
		start, ok := starts[span]
		if !ok {
			continue
		}
		text := file.texts[span]
		links[c.Destination] = nil
		if between != "" || !before[span] || after[source.Span{Start: start, End: start + len(text)}] || r.Doc.Index.Dialect != doc.Index.Dialect {
			if c.Start < r.Doc.Index.FrontMatter.End && r.Doc.Text[c.Start-1] == '\'' {
				text = strings.ReplaceAll(text, "''", "'")
			}
			links[c.Destination] = c.With(scan.SplitDestination(strings.Replace(text, between, "", 1), c.Kind))
		}
	}
	return links
}

func destinations(x *scan.Index) map[source.Span]bool {
	spans := map[source.Span]bool{}
	for _, link := range slices.Concat(x.Links, x.Mentions) {
		spans[link.Destination] = true
	}
	return spans
}
