package change

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// URLChange is validator.URLChange.
type URLChange struct {
	File, Old, New string
	Redirected     bool
}

// lostURL is a URL that no longer leads to its file once the moves are made.
type lostURL struct {
	URLChange
	on     *site.Site
	page   site.MovedPage
	isPage bool
	// takenBy, if set, is another file that is then served there.
	takenBy string
}

// lostURLs returns the URLs that some files lose. The plan must be complete, since a
// book's summary decides which pages it serves.
func (p *Plan) lostURLs(ctx context.Context, files []string) (lost []*lostURL, err error) {
	planned := p.planned()
	for _, on := range p.now.SitesNear(files...) {
		before, err := on.Table(ctx)
		if err != nil {
			return nil, err
		}
		later := planned.SiteCounterpart(on, &p.Moves)
		if later == nil || on.Fault != nil {
			continue
		}
		after, err := later.Table(ctx)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			moved := site.MovedPage{File: file, URL: urlOf(before, file), NewFile: p.Moves.After(file)}
			served, _ := after.Serve(moved.URL)
			if moved.URL == "" || served.File == moved.NewFile {
				continue
			}
			url := &lostURL{on: on, isPage: before.Publishes(file), takenBy: served.File}
			url.URLChange = URLChange{File: file, Old: on.Base.Prefix(moved.URL)}
			if moved.NewURL = urlOf(after, moved.NewFile); moved.NewURL != "" {
				url.New = later.Base.Prefix(moved.NewURL)
				p.warnOfRedirectAt(on, before, moved.NewURL)
			}
			url.page = moved
			lost = append(lost, url)
		}
	}
	return lost, nil
}

// urlOf returns the URL at which a file is served, or "".
func urlOf(table *site.Table, file string) string {
	for _, url := range table.URLs(file) {
		if route, _ := table.Serve(url); route.File == file {
			return url
		}
	}
	return ""
}

// warnOfRedirectAt warns if a page moves to where a redirect starts, as when it moves back.
func (p *Plan) warnOfRedirectAt(on *site.Site, table *site.Table, url string) {
	if table.IsRedirect(url) {
		message := "A redirect starts at " + on.Base.Prefix(url) + ", where a page will be, so remove it"
		p.addFindings([]resolve.Finding{{Path: on.Marker, Judgement: notMended(message)}})
	}
}

// redirect adds a redirect for each page among some lost URLs, and makes sure that it works.
// It comes after the links have been mended, so that none is left to go through it.
func (p *Plan) redirect(ctx context.Context, groups []*resolve.Group, files []string, lost []*lostURL) error {
	sites := p.now.SitesNear(files...)
	hasPage := func(on *site.Site) bool { return slices.ContainsFunc(files, on.Holds) }
	if len(lost) == 0 && !slices.ContainsFunc(sites, hasPage) {
		return errors.New("cannot add redirects: nothing that moves is on a site whose generator is known")
	}
	p.inserted = map[string]insertedLines{}
	for _, on := range sites {
		if err := p.redirectOn(on, lost, hasPage(on)); err != nil {
			return fmt.Errorf("cannot add redirects to the site in %s: %w", on.Dir(), err)
		}
	}
	if len(p.inserted) == 0 {
		return nil
	}
	if err := p.complete(ctx, groups); err != nil { // A link may cite lines that have now shifted.
		return err
	}
	stillLost, err := p.lostURLs(ctx, files)
	if i := slices.IndexFunc(stillLost, func(url *lostURL) bool { return url.isPage }); i >= 0 {
		url := stillLost[i]
		return fmt.Errorf("cannot add a redirect from %s: with it, the site would not lead to %s", url.Old, url.New)
	}
	return err
}

func (p *Plan) redirectOn(on *site.Site, lost []*lostURL, hasPage bool) error {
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
	if len(pages) == 0 && (on.Fault == nil || !hasPage) {
		return nil
	}
	edits, err := on.KeepURLs(pages)
	if err != nil {
		return err
	}
	for _, edit := range edits {
		entry, _ := p.now.Tree().Stat(edit.File)
		doc, err := p.now.Text(entry, tree.Guarded)
		if err != nil {
			return fmt.Errorf("%s: %w", edit.File, err)
		}
		p.Files.add(doc, edit.Edit)
		p.inserted[doc.Path] = linesOf(doc, edit.Edit)
	}
	return nil
}

// insertedLines says that an edit moves a line, and all after it, down by some lines.
type insertedLines struct {
	from, count int
}

func linesOf(doc *resolve.Document, edit source.Edit) insertedLines {
	from := doc.Lines().Number(edit.Start)
	if edit.Start > doc.Lines().Line(from).Start {
		from++
	}
	return insertedLines{from, len(source.SplitLines(edit.Text+".")) - 1}
}

func (n insertedLines) shift(line int) int {
	if line >= n.from {
		return line + n.count
	}
	return line
}
