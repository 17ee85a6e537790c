package change

import (
	"context"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Only a caller's finder knows what its text means. So the plan asks it about each planned
// document, and a link that cannot be kept gets a warning where any other would stop the plan.

// keepCustom is mendsFor for the links that finders found. doc is the group's planned document.
func (p *Plan) keepCustom(
	ctx context.Context, planned *resolve.Snapshot, g *resolve.Group, doc *resolve.Document,
) (mends []*mend, warnings []resolve.Finding, err error) {
	var after map[int]*resolve.Link // by where each starts in doc
	var shift func(offset int) int
	for i := range g.Citations {
		c := &g.Citations[i]
		wanted := aimOf(&c.Verdict).after(&p.Moves)
		if c.Link.Kind != scan.CustomLink || wanted.file == "" {
			continue
		}
		if after == nil {
			if after, err = customLinksOf(ctx, planned, doc); err != nil {
				return nil, nil, err
			}
			shift = p.Files[g.Doc.Path].shift()
		}
		if link := after[shift(c.Link.Start)]; link != nil && wanted.try(ctx, planned, doc, link).link != nil {
			continue
		}
		if m := p.nextTry(ctx, planned, doc, c, wanted); m != nil {
			mends = append(mends, m)
		} else {
			warnings = append(warnings, notMended(c, wanted))
		}
	}
	return mends, warnings, nil
}

func customLinksOf(ctx context.Context, s *resolve.Snapshot, doc *resolve.Document) (map[int]*resolve.Link, error) {
	byStart := map[int]*resolve.Link{}
	return byStart, s.EachLink(ctx, doc.All(), resolve.Ordinary, func(link *resolve.Link) error {
		if link.Kind == scan.CustomLink {
			byStart[link.Start] = new(*link)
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

func notMended(c *resolve.Citation, wanted aim) resolve.Finding {
	message := fmt.Sprintf("Its finder cannot respell %s, and what it cites will be %v", c.Link.Raw, wanted)
	return resolve.Judgement{Status: resolve.Warning, Code: resolve.NotMended, Message: message}.At(c.File, &c.Link)
}
