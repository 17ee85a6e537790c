package change

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// removeLoops removes each redirect that would lead from a page to itself, as when the page moves
// back. A generator may put the redirect in the page's place, so this comes before links are mended.
func (p *Plan) removeLoops(ctx context.Context, sites []*siteFiles) error {
	planned := sync.OnceValue(p.planned)
	for _, moved := range sites {
		on := moved.on
		later := planned().SiteCounterpart(on, &p.Moves)
		if later == nil || on.Fault != nil {
			continue
		}
		before, errBefore := on.Table(ctx)
		after, errAfter := later.Table(ctx)
		if err := errors.Join(errBefore, errAfter); err != nil {
			return err
		}
		var pages []site.MovedPage
		for _, file := range moved.files {
			page := site.MovedPage{File: file, URL: urlOf(before, file), NewFile: p.Moves.After(file)}
			page.NewURL, _ = after.URL(page.NewFile)
			if page.URL == "" || page.NewURL == "" || page.NewURL == page.URL {
				continue
			}
			if served, _ := before.Serve(page.NewURL); served.File == file {
				pages = append(pages, page)
			}
		}
		for _, edit := range on.FreeURLs(pages) {
			if err := p.editRedirects(edit); err != nil {
				return err
			}
		}
	}
	return nil
}

// isRemoved reports whether an entry goes with the redirect that holds it.
func (p *Plan) isRemoved(c *resolve.Citation) bool {
	edits := p.redirectEdits[c.From.Path]
	_, n := source.StartingIn(edits, source.Span{End: c.Link.Start + 1})
	return n > 0 && edits[n-1].Contains(c.Link.Span)
}

// redirect adds a redirect for each page among some lost URLs, and makes sure that it works.
// It comes after the links have been mended, so that none is left to go through it.
func (p *Plan) redirect(ctx context.Context, groups []*resolve.Group, sites []*siteFiles, lost []*lostURL) error {
	hasPage := func(moved *siteFiles) bool { return slices.ContainsFunc(moved.files, moved.on.Holds) }
	if len(lost) == 0 && !slices.ContainsFunc(sites, hasPage) {
		return errors.New("cannot add redirects: nothing that moves is on a site whose generator is known")
	}
	planned := p.planned()
	for _, moved := range sites {
		on := moved.on
		if err := p.redirectOn(on, planned.SiteCounterpart(on, &p.Moves), lost, hasPage(moved)); err != nil {
			return fmt.Errorf("cannot add redirects to the site in %s: %w", on.Dir(), err)
		}
	}
	if !slices.ContainsFunc(lost, func(url *lostURL) bool { return url.Redirected }) {
		return nil
	}
	if err := p.complete(ctx, groups); err != nil { // A link may cite lines that have now shifted.
		return err
	}
	stillLost, err := p.lostURLs(ctx, sites)
	if i := slices.IndexFunc(stillLost, func(url *lostURL) bool { return url.isPage }); i >= 0 {
		url := stillLost[i]
		return fmt.Errorf("cannot add a redirect from %s: with it, the site would not lead to %s", url.Old, url.New)
	}
	return err
}

// redirectOn is redirect for one site. later is that site in the planned tree, or nil.
func (p *Plan) redirectOn(on, later *site.Site, lost []*lostURL, hasPage bool) error {
	var pages []site.MovedPage
	for _, url := range lost {
		switch {
		case url.on != on || !url.isPage:
		case url.New == "":
			return fmt.Errorf("%s would no longer be one of its pages", url.page.NewFile)
		case url.takenBy != "":
			return fmt.Errorf("%s would be the address of %s", url.Old, url.takenBy)
		default:
			pages = append(pages, url.page)
			url.Redirected = true
		}
	}
	if on.Fault != nil && hasPage {
		return on.Fault
	}
	if len(pages) == 0 {
		return nil
	}
	edits, err := later.KeepURLs(pages)
	if err != nil {
		return err
	}
	for _, edit := range edits {
		edit.File = p.Moves.Before(edit.File)
		entry, _ := p.now.Tree().Stat(edit.File)
		var ok bool
		if edit.Span, ok = p.Files[entry.Real].presentSpan(edit.Span); !ok {
			return fmt.Errorf("%s: a link that changes stands where the redirect would go", edit.File)
		}
		if err := p.editRedirects(edit); err != nil {
			return err
		}
	}
	return nil
}

// redirectEdit is the span of an edit that adds or removes redirects. It moves line firstMoved,
// and all after it, down by linesAdded.
type redirectEdit struct {
	source.Span
	firstMoved, linesAdded int
}

// editRedirects adds an edit of a file's present text to the plan.
func (p *Plan) editRedirects(edit site.FileEdit) error {
	entry, _ := p.now.Tree().Stat(edit.File)
	doc, err := p.now.Text(entry, tree.Guarded)
	if err != nil {
		return fmt.Errorf("%s: %w", edit.File, err)
	}
	p.Files.add(doc, edit.Edit)
	made := redirectEdit{Span: edit.Span, firstMoved: doc.Lines().Number(edit.End)}
	if edit.End > doc.Lines().Line(made.firstMoved).Start {
		made.firstMoved++
	}
	made.linesAdded = len(source.SplitLines(edit.Text+".")) - len(source.SplitLines(edit.Of(doc.Text)+"."))
	edits := p.redirectEdits[doc.Path]
	i, _ := slices.BinarySearchFunc(edits, made, func(a, b redirectEdit) int {
		return cmp.Or(a.Start-b.Start, a.End-b.End)
	})
	p.redirectEdits[doc.Path] = slices.Insert(edits, i, made)
	return nil
}

// lineAfter returns the number that a line of a file has once its redirects have been edited.
func (p *Plan) lineAfter(file string, line int) int {
	after := line
	for _, edit := range p.redirectEdits[file] {
		if line >= edit.firstMoved {
			after += edit.linesAdded
		}
	}
	return after
}
