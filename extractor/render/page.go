package render

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/internal/private"
	"github.com/mdpluck/mdpluck/internal/demand"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// ErrWithheld refuses to make the page of a note that is left out.
var ErrWithheld = errors.New("the note is not published")

// Page makes the page of the note at path. Content, if not nil, stands in for the file, which
// need not exist; other pages still see the file as it is saved.
//
// It fails with [ErrWithheld] if the note is left out, or if the content would be.
func (p *Publisher) Page(ctx context.Context, path string, content []byte) (Page, error) {
	n, snapshot, err := p.open(ctx, path, content)
	if err != nil {
		return Page{}, fmt.Errorf("%s: %w", path, err)
	}
	own, err := p.firstPassOf(ctx, n, snapshot)
	if err != nil {
		return Page{}, err
	}
	w := &pageWriter{Publisher: p, note: n, firstPass: own}
	return w.write(ctx)
}

// open returns the note at a path, and a snapshot in which it has the content, if that is not nil.
func (p *Publisher) open(ctx context.Context, name string, content []byte) (*note, *validator.Snapshot, error) {
	name = path.Clean(name)
	entry, err := p.engine.Stat(ctx, name)
	saved := p.notes[entry.Real]
	switch {
	case err != nil && (content == nil || !errors.Is(err, fs.ErrNotExist)):
		return nil, nil, err
	case err == nil && saved == nil:
		return nil, nil, ErrWithheld
	case saved != nil && (content == nil || isTextOf(saved.doc, content)):
		return saved, p.snapshot, nil
	}
	n := &note{path: name, name: p.nameOf(name)}
	if saved != nil {
		n = &note{path: saved.path, name: saved.name, backlinks: saved.backlinks}
	}
	snapshot, err := p.snapshot.WithBuffer(n.path, content)
	if err != nil {
		return nil, nil, err
	}
	engine := (*resolve.Snapshot)(snapshot)
	if entry, err = engine.Stat(ctx, n.path); err != nil {
		return nil, nil, err
	}
	if n.doc, err = engine.Markdown(ctx, entry, tree.Guarded); err != nil {
		return nil, nil, err
	}
	if chosen, doubt := p.request.selects(n.path, n.doc); doubt != nil {
		return nil, nil, fmt.Errorf("%w: %w", ErrWithheld, doubt)
	} else if !chosen {
		return nil, nil, ErrWithheld
	}
	report, err := snapshot.Validate(ctx, validator.Request{Paths: []string{n.path}})
	if err != nil {
		return nil, nil, err
	}
	n.findings = p.withoutWithheld(report)
	return n, snapshot, nil
}

func isTextOf(doc *resolve.Document, content []byte) bool {
	text, _, err := source.Decode(string(content))
	return err == nil && text == doc.Text
}

// firstPass is what the first expansion tells of a page: the ids that its headings get. Only
// then can the links to them be written, on this page or another.
type firstPass struct {
	renderer *renderer
	headings []Heading
	own      map[int]string // as inliner.ids
	ids      map[place]string
}

// firstPassOf returns the first pass over a note of a snapshot, which it makes once.
func (p *Publisher) firstPassOf(ctx context.Context, n *note, snapshot *validator.Snapshot) (*firstPass, error) {
	return n.firstPass.Get(func() (*firstPass, error) {
		embeds := p.request.Strategy
		if embeds == nil {
			embeds = strategy.Chain(strategy.StopMarker(), strategy.Embeds(), embeddedParts{})
		}
		ex, err := extractor.FromSnapshot(snapshot, extractor.WithStrategies(skipWithheld{publisher: p}, embeds))
		if err != nil {
			return nil, err
		}
		result, err := ex.Extract(ctx, extractor.Request{Path: n.path})
		if err != nil {
			return nil, err
		}
		r, err := newRenderer(private.Unwrap(result).Pack, Request{Format: Inline, Portable: true, ShiftHeadings: true})
		if err != nil {
			return nil, err
		}
		r.page = &pageWriter{Publisher: p, note: n}
		var out Output
		in, err := r.expandPage(ctx, nil, &out)
		if err != nil {
			return nil, err
		}
		o := &firstPass{renderer: r}
		o.headings, o.own = in.readHeadings(out.Text)
		o.ids = in.idsByPlace(o.headings)
		return o, nil
	})
}

// firstPassOfLinked returns the first pass over a saved note, or an empty one if its page is over a limit.
func (p *Publisher) firstPassOfLinked(ctx context.Context, n *note) (*firstPass, error) {
	o, err := p.firstPassOf(ctx, n, p.snapshot)
	if errors.Is(err, parser.ErrLimit) {
		return &firstPass{}, nil
	}
	return o, err
}

// embeddedParts is the strategy that extracts a part of any file that a wikilink embeds, such
// as code in ![[a.go#Name]] or ![[a.go#L2-L4]].
type embeddedParts struct{ demand.NoText }

func (embeddedParts) Decide(_ context.Context, in strategy.Input) (strategy.Decision, error) {
	if in.Link.Embed && in.Link.Kind == parser.LinkWiki && in.Target.AnchorType != "" {
		return strategy.Extract("It is embedded"), nil
	}
	return strategy.Decision{}, nil
}
