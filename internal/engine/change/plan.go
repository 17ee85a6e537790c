package change

import (
	"cmp"
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Plan is a change after which every link cites what it does now.
type Plan struct {
	Moves tree.Moves
	Files EditedFiles
	// Findings names the files whose links could not be seen, and what the plan breaks.
	Findings []resolve.Finding
	// URLs has the addresses that the moves take away from a site's pages and files.
	URLs []URLChange

	// now is the tree before the change.
	now *resolve.Snapshot
	// mended has the mend of each destination that is edited.
	mended map[destinationKey]*mend
	// redirectEdits has, by real path, the edits that add or remove redirects, in order.
	redirectEdits map[string][]redirectEdit
}

// Options are those of validator.PlanRequest, which has the contract.
type Options struct {
	Redirect, Relabel, FindLeftovers bool
}

func newPlan(now *resolve.Snapshot) *Plan {
	return &Plan{
		Files: EditedFiles{}, now: now, mended: map[destinationKey]*mend{}, redirectEdits: map[string][]redirectEdit{},
	}
}

// linksToKeep returns the links of the swept files that a plan can rewrite. It fails if
// a file that cannot be read may have a link to one of the changed paths.
func (p *Plan) linksToKeep(ctx context.Context, swept []tree.Swept, changed ...string) ([]*resolve.Group, error) {
	collection, err := p.now.Collect(ctx, swept, resolve.ReadOptions{}, resolve.Rewritable)
	if err == nil {
		err = p.now.CollectEntries(ctx, collection, tree.Selection{}, changed...)
	}
	if err != nil {
		return nil, err
	}
	p.Findings = collection.Findings
	return collection.Groups, p.checkUnread(ctx, swept, collection.Read, changed)
}

// planned returns the snapshot as it is once the plan has been carried out.
func (p *Plan) planned() *resolve.Snapshot {
	texts := map[string]string{}
	for name, file := range p.Files {
		texts[name] = file.newText()
	}
	return p.now.Planned(&p.Moves, texts)
}

// addFindings keeps the findings in order, and each once: several pages may include a link.
func (p *Plan) addFindings(more []resolve.Finding) {
	p.Findings = append(p.Findings, more...)
	slices.SortStableFunc(p.Findings, func(a, b resolve.Finding) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
	})
	p.Findings = slices.Compact(p.Findings)
}
