package change

import (
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Only a caller's finder knows what its text means, and only a site what its config does. So
// the plan asks them about each planned document. A link of theirs that cannot be kept stays
// as it is and gets a warning, where any other would stop the plan.

func isOptional(link *resolve.Link) bool { return link.Kind == scan.CustomLink || link.Kind.IsEntry() }

// keepEntries is mendsFor for a site's config.
func (p *Plan) keepEntries(
	ctx context.Context, planned *resolve.Snapshot, g *resolve.Group, doc *resolve.Document,
) (mends []*mend, warnings []resolve.Finding, err error) {
	left, err := planned.LinksIn(ctx, doc.All(), resolve.Ordinary)
	if err != nil {
		return nil, nil, err
	}
	if len(left) == 0 && p.Moves.After(g.Doc.At) != g.Doc.At {
		const message = "Once it has moved, no site reads it, so its entries are not changed"
		return nil, []resolve.Finding{{Path: g.File, Judgement: notMended(message)}}, nil
	}
	return p.keepOptional(ctx, planned, g, doc)
}

// keepOptional is mendsFor for the optional links. doc is the group's planned document.
func (p *Plan) keepOptional(
	ctx context.Context, planned *resolve.Snapshot, g *resolve.Group, doc *resolve.Document,
) (mends []*mend, warnings []resolve.Finding, err error) {
	var after map[int][]*resolve.Link // by where they start in doc
	var shift func(offset int) int
	for i := range g.Citations {
		c := &g.Citations[i]
		if !isOptional(&c.Link) || c.Verdict.Target.Real == "" || p.isRemoved(c) {
			continue
		}
		if after == nil {
			if after, err = optionalLinksOf(ctx, planned, doc); err != nil {
				return nil, nil, err
			}
			shift = p.Files[g.Doc.Path].shift()
		}
		wanted := p.aimAfter(&c.Verdict)
		meetsAim := func(link *resolve.Link) bool { return wanted.try(ctx, planned, doc, link).link != nil }
		if slices.ContainsFunc(after[shift(c.Link.Start)], meetsAim) {
			continue
		}
		if m := p.nextTry(ctx, planned, doc, c, wanted); m != nil {
			mends = append(mends, m)
		} else {
			warnings = append(warnings, whyNotMended(c, wanted).At(c.File, &c.Link))
		}
	}
	return mends, warnings, nil
}

func optionalLinksOf(ctx context.Context, s *resolve.Snapshot, doc *resolve.Document) (map[int][]*resolve.Link, error) {
	byStart := map[int][]*resolve.Link{}
	return byStart, s.EachLink(ctx, doc.All(), resolve.Ordinary, func(link *resolve.Link) error {
		if isOptional(link) {
			byStart[link.Start] = append(byStart[link.Start], new(*link))
		}
		return nil
	})
}

// nextTry returns what to do about a link that misses its aim: first to respell it, and if
// that has not helped, to put its text back. Then it returns nil.
func (p *Plan) nextTry(
	ctx context.Context, planned *resolve.Snapshot, doc *resolve.Document, c *resolve.Citation, wanted aim,
) *mend {
	switch tried := p.mended[destinationKey{c.From.Path, c.Link.Destination}]; {
	case tried == nil:
		if m := p.newMend(ctx, c, respell(ctx, planned, doc, &c.Link, wanted).link); m.link != nil {
			return m
		}
	case tried.edit.Text != c.Link.Raw:
		return &mend{Citation: c, link: &c.Link, edit: source.Edit{Span: c.Link.Span, Text: c.Link.Raw}}
	}
	return nil
}

func whyNotMended(c *resolve.Citation, wanted aim) resolve.Judgement {
	if c.Link.Kind.IsEntry() {
		const format = "The entry %s is computed, or cannot be respelt here, and what it names will be %v"
		return notMended(fmt.Sprintf(format, c.Link.Written, wanted))
	}
	return notMended(fmt.Sprintf("Its finder cannot respell %s, and what it cites will be %v", c.Link.Raw, wanted))
}

func notMended(message string) resolve.Judgement {
	return resolve.Judgement{Status: resolve.Warning, Code: resolve.NotMended, Message: message}
}
