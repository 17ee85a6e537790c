package change

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/source"
)

// oldNames is what a change leaves without a meaning: the ways to name some files, or
// their anchors. It recognises them in text of any kind, and so only guesses.
type oldNames struct {
	plan *Plan
	// paths start at the root. onSite has what a site's own files may say, such as an id.
	paths, onSite map[string]bool
	// urls start at a host's root, and are as bareName makes them.
	urls map[string]oldURL
	// lastSteps has the end of each of those, to pass over most words quickly.
	lastSteps map[string]bool
	// spaced has the moved paths that are more than one word.
	spaced literals
	// fragments, if not nil, has the anchors of which one must follow.
	fragments []string
	// configs has the files of the sites' configs.
	configs map[string]bool
}

// oldURL is a URL of a page, or one that a redirect leads from.
type oldURL struct {
	// host is "" if the site's is not known.
	host string
	// redirectsTo is the file of the page, if the URL is that of a redirect.
	redirectsTo string
}

func (p *Plan) newOldNames() *oldNames {
	return &oldNames{
		plan: p, paths: map[string]bool{}, urls: map[string]oldURL{}, onSite: map[string]bool{},
		lastSteps: map[string]bool{}, configs: map[string]bool{},
	}
}

// oldNamesOfMoved returns the names that some moved files and folders lose.
func (p *Plan) oldNamesOfMoved(ctx context.Context, files []string, sites []*siteFiles, lost []*lostURL) *oldNames {
	old := p.newOldNames()
	planned := p.planned()
	for _, name := range files {
		old.add(old.paths, name)
	}
	var spaced []string
	for _, move := range p.Moves.All {
		if strings.ContainsFunc(move.From, endsName) {
			spaced = append(spaced, move.From)
		}
	}
	old.spaced = newLiterals(spaced)
	for _, moved := range sites {
		on := moved.on
		later := planned.SiteCounterpart(on, &p.Moves)
		old.addConfigs(ctx, on)
		old.addURLs(ctx, on, lost)
		for _, name := range moved.files {
			var kept []string
			if later != nil {
				kept = later.NamesOf(p.Moves.After(name))
			}
			old.addOnSite(slices.DeleteFunc(on.NamesOf(name), func(n string) bool { return slices.Contains(kept, n) }))
		}
	}
	return old
}

// oldNamesOfAnchor returns the names of a document's anchor whose fragments change.
func (p *Plan) oldNamesOfAnchor(ctx context.Context, doc *resolve.Document, fragments []string) *oldNames {
	old := p.newOldNames()
	old.fragments = fragments
	old.add(old.paths, doc.At)
	if url, ok := doc.URL(ctx); ok {
		old.addConfigs(ctx, doc.Site)
		old.addOnSite(doc.Site.NamesOf(doc.At))
		old.addURL(doc.Site, url, "")
	}
	return old
}

func (o *oldNames) add(set map[string]bool, name string) {
	if name != "" {
		set[name] = true
		o.lastSteps[bareName(path.Base(name))] = true
	}
}

func (o *oldNames) addOnSite(names []string) {
	for _, name := range names {
		if strings.Contains(name, "/") || !source.IsFolderPage(name) { // Too many files are called "index".
			o.add(o.onSite, name)
		}
	}
}

// addURLs adds the URLs that a site loses, and those that redirect to them.
func (o *oldNames) addURLs(ctx context.Context, on *site.Site, lost []*lostURL) {
	table, err := on.Table(ctx)
	if err != nil {
		return
	}
	earlier := table.RedirectsByFile()
	for _, url := range lost {
		if url.on != on {
			continue
		}
		for _, from := range earlier[url.Path] {
			o.addURL(on, from, url.Path)
		}
		o.addURL(on, url.page.URL, "")
	}
}

func (o *oldNames) addURL(on *site.Site, url, redirectsTo string) {
	if bareName(url) == "" {
		return
	}
	_, address, _ := strings.Cut(on.Address, "//")
	host, _, _ := strings.Cut(address, "/")
	name := bareName(on.Base.Prefix(url))
	o.urls[name] = oldURL{bareHost(host), redirectsTo}
	o.lastSteps[path.Base(name)] = true
	if redirectsTo == "" {
		o.add(o.onSite, bareName(url))
	}
}

func bareHost(host string) string { return strings.TrimPrefix(strings.ToLower(host), "www.") }

// hasURL reports whether a file means an old URL by a path on a host, which may be "".
// The place that defines a redirect does not.
func (o *oldNames) hasURL(host, name, file string) bool {
	url, ok := o.urls[bareName(name)]
	mayDefineIt := url.redirectsTo != "" && (o.configs[file] || file == url.redirectsTo)
	return ok && !mayDefineIt && (host == "" || url.host == "" || url.host == bareHost(host))
}

func (o *oldNames) addConfigs(ctx context.Context, on *site.Site) {
	o.configs[on.Marker] = true
	byFile, _ := on.Entries(ctx) // The caller sees the end of ctx.
	for name := range byFile {
		o.configs[name] = true
	}
}

// bareName returns a URL or a name without what its spellings differ in.
func bareName(name string) string {
	return strings.Trim(strings.TrimSuffix("/"+strings.TrimSuffix(name, ".html"), "/index"), "/")
}
