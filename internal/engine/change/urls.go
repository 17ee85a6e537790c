package change

import (
	"context"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// URLChange is validator.URLChange.
type URLChange struct {
	Path, Old, New string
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

// siteFiles is a site, with those of the moved files and folders that it may serve or name.
type siteFiles struct {
	on    *site.Site
	files []string
}

// bySite returns the sites near some files. A file goes with each of them that is near it, or
// whose folders hold it, so that a move of many sites does not hold every file against each.
func (p *Plan) bySite(files []string) (all []*siteFiles) {
	groupOf, byFolder := map[*site.Site]*siteFiles{}, map[string][]*site.Site{}
	for _, on := range p.now.SitesNear(files...) {
		groupOf[on] = &siteFiles{on: on}
		all = append(all, groupOf[on])
		byFolder[on.Dir()] = append(byFolder[on.Dir()], on)
		for _, dir := range on.Starts {
			if !tree.Holds(dir, on.Dir()) { // Such a folder holds other sites too.
				byFolder[dir] = append(byFolder[dir], on)
			}
		}
	}
	for _, file := range files {
		sites := slices.Concat(p.now.SitesNear(file), byFolder["."])
		for dir := file; dir != "."; dir = path.Dir(dir) {
			sites = append(sites, byFolder[dir]...)
		}
		for _, on := range sites {
			if g := groupOf[on]; len(g.files) == 0 || g.files[len(g.files)-1] != file {
				g.files = append(g.files, file)
			}
		}
	}
	return all
}

// lostURLs returns the URLs that some files lose. The plan must be complete, since a
// book's summary decides which pages it serves.
func (p *Plan) lostURLs(ctx context.Context, sites []*siteFiles) (lost []*lostURL, err error) {
	planned := p.planned()
	for _, moved := range sites {
		on := moved.on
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
		for _, file := range moved.files {
			page := site.MovedPage{File: file, URL: urlOf(before, file), NewFile: p.Moves.After(file)}
			served, _ := after.Serve(page.URL)
			if page.URL == "" || served.File == page.NewFile {
				continue
			}
			url := &lostURL{on: on, isPage: before.Publishes(file), takenBy: served.File}
			url.URLChange = URLChange{Path: file, Old: on.Base.Prefix(page.URL)}
			if page.NewURL = urlOf(after, page.NewFile); page.NewURL != "" {
				url.New = later.Base.Prefix(page.NewURL)
				p.warnOfRedirectAt(on, before, after, page.NewURL)
			}
			url.page = page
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

// warnOfRedirectAt warns if a page moves to where a redirect starts, and the plan leaves that.
func (p *Plan) warnOfRedirectAt(on *site.Site, before, after *site.Table, url string) {
	if before.IsRedirect(url) && after.HidesRedirect(url) {
		message := "A redirect starts at " + on.Base.Prefix(url) + ", where a page will be, so remove it"
		p.addFindings([]resolve.Finding{{Path: on.Marker, Judgement: notMended(message)}})
	}
}
