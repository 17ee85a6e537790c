package change

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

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

// complete adds the edits that the links need. It judges every link in the planned
// tree and mends those that went astray, until a round finds none. One round is not
// enough, since an edit may change what another link needs: a heading may hold a
// link, and a book's summary decides which pages are published.
func (p *Plan) complete(ctx context.Context, groups []*resolve.Group) error {
	const maxRounds = 6
	for round := 1; ; round++ {
		planned := p.planned()
		found := make([][]*mend, len(groups))
		warnings := make([][]resolve.Finding, len(groups))
		err := parallel.Each(ctx, len(groups), func(i int) (err error) {
			found[i], warnings[i], err = p.mendsFor(ctx, planned, groups[i])
			return err
		})
		if err != nil {
			return err
		}
		mends := slices.Concat(found...)
		if len(mends) == 0 {
			maps.DeleteFunc(p.Files, func(_ string, file *EditedFile) bool { return len(file.Edits()) == 0 })
			p.addFindings(slices.Concat(warnings...))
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

// mendsFor returns what the links of a group need in the planned tree, and a warning
// for each link that needs nothing more but is lost to GitHub.
func (p *Plan) mendsFor(
	ctx context.Context, planned *resolve.Snapshot, g *resolve.Group,
) (mends []*mend, warnings []resolve.Finding, err error) {
	isMovedPage := g.Doc.Site != nil && !g.Doc.IsConfig && p.Moves.After(g.Doc.At) != g.Doc.At
	if len(g.Citations) == 0 && !isMovedPage {
		return nil, nil, nil
	}
	doc, err := planned.Counterpart(ctx, g.Doc, &p.Moves)
	if err != nil {
		return nil, nil, fmt.Errorf("%s could not be read after the change: %w", g.File, err)
	}
	if g.Doc.IsConfig {
		return p.keepEntries(ctx, planned, g, doc)
	}
	if g.Doc.Site != nil && doc.Site == nil {
		if err := p.checkContentFolder(g.Doc.Page()); err != nil {
			return nil, nil, err
		}
	}
	edited, err := p.readBack(ctx, planned, g, doc)
	if err != nil {
		return nil, nil, err
	}
	if mends, warnings, err = p.keepOptional(ctx, planned, g, doc); err != nil {
		return nil, nil, err
	}
	for i := range g.Citations {
		c := &g.Citations[i]
		if isOptional(&c.Link) {
			continue
		}
		link, isEdited := edited[c]
		if !isEdited {
			link = &c.Link
		}
		switch best := p.keep(ctx, planned, doc, c, link); {
		case best.link == nil && c.Link.IsOwnAddress && !isEdited:
			warnings = append(warnings, lostAddress(link).At(g.File, &c.Link))
		case best.link == nil || best.link != link:
			mends = append(mends, p.newMend(ctx, c, best.link))
		case best.lost&(gitHubPath|gitHubAnchor) != 0:
			warnings = append(warnings, brokenOnGitHub(link).At(g.File, &c.Link))
		}
	}
	return mends, warnings, ctx.Err()
}

func brokenOnGitHub(link *resolve.Link) resolve.Judgement {
	const message = "No spelling works both on the site and on GitHub, so this one is for the site: "
	return resolve.Judgement{Status: resolve.Warning, Code: resolve.BrokenOnGitHub, Message: message + link.Written}
}

// aimAfter returns what a link with some verdict should cite once the plan has been carried out.
func (p *Plan) aimAfter(v *resolve.Verdict) aim {
	a := aimOf(v)
	a.first, a.last = p.lineAfter(a.file, a.first), p.lineAfter(a.file, a.last)
	return a.after(&p.Moves)
}

// keep returns how a link of doc, in the planned tree, cites what c does now. The
// spelling has link itself if that needs no change, and no link if none would do.
func (p *Plan) keep(
	ctx context.Context, planned *resolve.Snapshot, doc *resolve.Document, c *resolve.Citation, link *resolve.Link,
) spelling {
	wanted := p.aimAfter(&c.Verdict)
	switch {
	case c.Link.IsOwnAddress && (wanted.file == "" || !planned.ViewFor(ctx, doc, &c.Link).IsView()):
		return spelling{link: link} // It points at the same place from every file.
	case wanted.file == "" && c.Link.Kind == scan.LiquidTagLink && link != nil:
		return spelling{link: p.keepTag(ctx, planned, doc, c, link)}
	case link == &c.Link && isLooseImport(c):
		return spelling{link: p.keepImport(planned, c, doc)}
	case wanted.file == "" && link == &c.Link:
		return spelling{link: p.keepMissing(ctx, c, doc)}
	case wanted.file == "" || link == nil || isLooseImport(c):
		return spelling{link: link}
	case doc.Site != nil:
		wanted = wanted.onSite(ctx, p.now, c)
	}
	return respell(ctx, planned, doc, link, wanted)
}

func (p *Plan) newMend(ctx context.Context, c *resolve.Citation, better *resolve.Link) *mend {
	if better != nil {
		if edit, written, ok := editFor(ctx, p.now, c.From, better); ok {
			return &mend{Citation: c, link: written, edit: edit}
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
	shift := file.shift()
	links := map[*resolve.Citation]*resolve.Link{}
	for i := range g.Citations {
		c := &g.Citations[i]
		m := p.mended[destinationKey{g.Doc.Path, c.Link.Destination}]
		if m == nil || m.edit.Text == m.edit.Of(g.Doc.Text) {
			continue
		}
		links[c] = nil
		if name, found := paths[shift(m.edit.Start)]; found && name == m.link.Path || mayBeNoLink(c, doc) {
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
