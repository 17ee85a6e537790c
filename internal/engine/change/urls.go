package change

import (
	"context"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/engine/site"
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
			url.URLChange = URLChange{Path: file, Old: on.Base.Prefix(moved.URL)}
			if moved.NewURL = urlOf(after, moved.NewFile); moved.NewURL != "" {
				url.New = later.Base.Prefix(moved.NewURL)
				p.warnOfRedirectAt(on, before, after, moved.NewURL)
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

// warnOfRedirectAt warns if a page moves to where a redirect starts, and the plan leaves that.
func (p *Plan) warnOfRedirectAt(on *site.Site, before, after *site.Table, url string) {
	if before.IsRedirect(url) && after.HidesRedirect(url) {
		message := "A redirect starts at " + on.Base.Prefix(url) + ", where a page will be, so remove it"
		p.addFindings([]resolve.Finding{{Path: on.Marker, Judgement: notMended(message)}})
	}
}
