package change

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Plan is a change after which every link cites what it does now.
type Plan struct {
	Moves tree.Moves
	Files EditedFiles
	// Findings names the files whose links could not be seen.
	Findings []resolve.Finding

	// mended has the mend of each destination that is edited.
	mended map[destinationKey]*mend
}

// destinationKey is where a destination is written. Several links may share one: the
// uses of a definition, or one link as read by each page that includes it.
type destinationKey struct {
	path string
	span source.Span
}

// mend is a new destination for a link.
type mend struct {
	*resolve.Citation
	link *resolve.Link // with the new destination; nil if none would do
	edit source.Edit
}

var errNoSpelling = errors.New("no spelling of this link would cite what it does now")

func newPlan() *Plan { return &Plan{Files: EditedFiles{}, mended: map[destinationKey]*mend{}} }

// linksToKeep returns the links of the swept files that a plan can rewrite.
func (p *Plan) linksToKeep(ctx context.Context, s *resolve.Snapshot, swept []tree.Swept) ([]*resolve.Group, error) {
	collection, err := s.Collect(ctx, swept, resolve.ReadOptions{}, resolve.Rewritable)
	if err != nil {
		return nil, err
	}
	p.Findings = collection.Findings
	return collection.Groups, nil
}

// planned returns the snapshot as it is once the plan has been carried out.
func (p *Plan) planned(s *resolve.Snapshot) *resolve.Snapshot {
	texts := map[string]string{}
	for name, file := range p.Files {
		texts[name] = file.newText()
	}
	return s.Planned(&p.Moves, texts)
}

// complete adds the edits that the links need. It judges every link in the planned
// tree and mends those that went astray, until a round finds none. One round is not
// enough, since an edit may change what another link needs: a heading may hold a
// link, and a book's summary decides which pages are published.
func (p *Plan) complete(ctx context.Context, s *resolve.Snapshot, groups []*resolve.Group) error {
	const maxRounds = 6
	for round := 1; ; round++ {
		planned := p.planned(s)
		found := make([][]*mend, len(groups))
		err := parallel.Each(ctx, len(groups), func(i int) (err error) {
			found[i], err = p.mendsFor(ctx, planned, groups[i])
			return err
		})
		if err != nil {
			return err
		}
		mends := slices.Concat(found...)
		if len(mends) == 0 {
			maps.DeleteFunc(p.Files, func(_ string, file *EditedFile) bool { return len(file.Edits()) == 0 })
			return nil
		}
		// Rounds never end if the pages that include a link each need another spelling.
		if !p.apply(mends) || round == maxRounds {
			first := mends[0]
			return fmt.Errorf("%s:%d: %s: %w", first.From.Path, first.Link.Line, first.Link.Raw, errNoSpelling)
		}
	}
}

// apply adds the edits of the mends, and reports whether there were any.
func (p *Plan) apply(mends []*mend) (progress bool) {
	for _, m := range mends {
		if m.link != nil {
			p.Files.add(m.From, m.edit)
			p.mended[destinationKey{m.From.Path, m.Link.Destination}] = m
			progress = true
		}
	}
	return progress
}

// mendsFor returns what the links of a group need in the planned tree.
func (p *Plan) mendsFor(ctx context.Context, planned *resolve.Snapshot, g *resolve.Group) (mends []*mend, err error) {
	isMovedPage := g.Doc.Site != nil && p.Moves.After(g.Doc.At) != g.Doc.At
	if len(g.Citations) == 0 && !isMovedPage {
		return nil, nil
	}
	doc, err := planned.Counterpart(ctx, g.Doc, &p.Moves)
	if err != nil {
		return nil, fmt.Errorf("%s could not be read after the change: %w", g.File, err)
	}
	if g.Doc.Site != nil && doc.Site == nil {
		if err := p.checkContentFolder(g.Doc.Page()); err != nil {
			return nil, err
		}
	}
	edited, err := p.readBack(ctx, planned, g, doc)
	if err != nil {
		return nil, err
	}
	for i := range g.Citations {
		c := &g.Citations[i]
		link, isEdited := edited[c]
		if !isEdited {
			link = &c.Link
		}
		better, err := p.keep(ctx, planned, doc, c, link)
		if err != nil {
			return nil, err
		}
		if better == nil || better != link {
			mends = append(mends, newMend(c, better))
		}
	}
	return mends, nil
}

// keep returns a link of doc, in the planned tree, that cites what c does now. That
// is link itself if it needs no change, and nil if no spelling would do.
func (p *Plan) keep(
	ctx context.Context, planned *resolve.Snapshot, doc *resolve.Document, c *resolve.Citation, link *resolve.Link,
) (*resolve.Link, error) {
	wanted := aimOf(&c.Verdict).after(&p.Moves)
	switch {
	case link == nil:
		return nil, nil
	case wanted.file == "" && link == &c.Link:
		return p.keepMissing(ctx, c, doc), nil
	case wanted.file == "":
		return link, nil
	}
	v, err := planned.Judge(ctx, doc, link)
	if err != nil || wanted.isMet(&v) {
		return link, err
	}
	return respell(ctx, planned, doc, link, wanted), nil
}

func newMend(c *resolve.Citation, better *resolve.Link) *mend {
	if better != nil {
		if edit, ok := c.From.Respell(better); ok {
			return &mend{Citation: c, link: better, edit: edit}
		}
	}
	return &mend{Citation: c}
}

// readBack returns the links of a group that have been edited, with their new
// destinations. A link is nil if doc, the edited document, does not read it so.
func (p *Plan) readBack(
	ctx context.Context, planned *resolve.Snapshot, g *resolve.Group, doc *resolve.Document,
) (map[*resolve.Citation]*resolve.Link, error) {
	file := p.Files[g.Doc.Path]
	if file == nil {
		return nil, nil
	}
	paths := map[int]string{} // by where the destination starts
	err := planned.EachLink(ctx, doc.All(), resolve.Rewritable, func(link *resolve.Link) error {
		paths[link.Destination.Start] = link.Path
		return nil
	})
	starts := file.newStarts()
	links := map[*resolve.Citation]*resolve.Link{}
	for i := range g.Citations {
		c := &g.Citations[i]
		m := p.mended[destinationKey{g.Doc.Path, c.Link.Destination}]
		if m == nil {
			continue
		}
		start, isChanged := starts[m.edit.Span]
		if !isChanged {
			continue
		}
		links[c] = nil
		if name, found := paths[start]; found && name == m.link.Path || mayBeNoLink(c, doc) {
			links[c] = c.Link.With(m.link.Parts())
		}
	}
	return links, err
}

// mayBeNoLink reports whether a link may rightly be none in doc, its document after
// the change: it has left the site that knows its syntax, or it mentions no file.
func mayBeNoLink(c *resolve.Citation, doc *resolve.Document) bool {
	return c.From.Index.Dialect != doc.Index.Dialect || c.Link.Kind.IsMention() && c.Verdict.Target.Real == ""
}
