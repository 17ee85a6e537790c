package change

import (
	"context"
	"slices"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/parallel"
)

// nameBrokenAddresses warns of each own address that a complete plan breaks, because the user
// has not asked to take those for links.
func (p *Plan) nameBrokenAddresses(ctx context.Context, groups []*resolve.Group) error {
	planned := sync.OnceValue(p.planned)
	warnings := make([][]resolve.Finding, len(groups))
	err := parallel.Each(ctx, len(groups), func(i int) error {
		g := groups[i]
		links, err := p.now.ExternalOwnAddresses(ctx, g.Segment)
		for j := range links {
			was, _ := p.now.Probe(ctx, g.Doc, &links[j]) // parallel.Each sees the end of ctx.
			if old := aimOf(&was); old.file == "" || old.after(&p.Moves).isAtPathsOf(old) {
				continue
			}
			if warning, breaks := p.breakage(ctx, planned(), g.Doc, &links[j], &was); breaks {
				warnings[i] = append(warnings[i], warning.At(g.File, &links[j]))
			}
		}
		return err
	})
	p.addFindings(slices.Concat(warnings...))
	return err
}

func (a aim) isAtPathsOf(other aim) bool { return a.via == other.via && a.file == other.file }

// breakage returns the warning on an own address whose target moves, if it would then be broken.
func (p *Plan) breakage(
	ctx context.Context, planned *resolve.Snapshot, from *resolve.Document, link *resolve.Link, was *resolve.Verdict,
) (warning resolve.Judgement, breaks bool) {
	folderStays := was.Landing.Type.IsDir() && p.Moves.After(was.Landing.Path) == was.Landing.Path
	doc, err := planned.Counterpart(ctx, from, &p.Moves)
	if err != nil || folderStays && link.Fragment == "" || !planned.ViewFor(ctx, doc, link).IsView() {
		return warning, false
	}
	better := respell(ctx, planned, doc, link, p.aimAfter(was)).link
	if better == nil {
		return lostAddress(link), true
	}
	warning = notMended("The move breaks this address, which is mended only with own-urls: " + link.Written)
	warning.Suggestion = better.Written
	return warning, better != link
}

// lostAddress is the warning on an own address whose target leaves its site, or its remapped folder.
func lostAddress(link *resolve.Link) resolve.Judgement {
	return notMended("After the change, no address like this one leads to its target: " + link.Written)
}
