package change

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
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
	// spaced has the moved paths that are more than one word, which are searched for as they are.
	spaced []string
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
func (p *Plan) oldNamesOfMoved(ctx context.Context, files []string, lost []*lostURL) *oldNames {
	old := p.newOldNames()
	planned := p.planned()
	for _, name := range files {
		old.add(old.paths, name)
	}
	for _, move := range p.Moves.All {
		if strings.ContainsFunc(move.From, endsName) {
			old.spaced = append(old.spaced, move.From)
		}
	}
	for _, on := range p.now.SitesNear(files...) {
		later := planned.SiteCounterpart(on, &p.Moves)
		old.addConfigs(ctx, on)
		old.addURLs(ctx, on, lost)
		for _, name := range files {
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

// slashes reads Windows' paths, and those in a regular expression.
var slashes = strings.NewReplacer(`\\`, "/", `\/`, "/", `\.`, ".", `\`, "/")

// meantBy returns the old name that a word of a file stands for, or "".
func (o *oldNames) meantBy(word, file string, isQuoted bool) string {
	name, fragment, _ := strings.Cut(strings.TrimRight(word, "."), "#")
	if o.fragments == nil {
		return o.fileMeantBy(name, file, isQuoted)
	}
	if fragment = scan.PercentDecode(fragment); !slices.Contains(o.fragments, fragment) {
		return ""
	}
	if name = o.fileMeantBy(name, file, true); name == "" {
		return ""
	}
	return name + "#" + fragment
}

func (o *oldNames) fileMeantBy(name, file string, isQuoted bool) string {
	const maxSteps = 64
	mayBeProse := !strings.ContainsAny(name, `/.\`)
	if mayBeProse && (!isQuoted || !o.configs[file]) {
		return ""
	}
	if strings.ContainsAny(name, `\%`) {
		name = scan.PercentDecode(slashes.Replace(name))
	}
	isKnown := false
	for step := range strings.SplitSeq(name, "/") {
		isKnown = isKnown || o.lastSteps[strings.TrimSuffix(step, ".html")]
	}
	if !isKnown || strings.Count(name, "/") > maxSteps {
		return ""
	}
	if address, hasHost := strings.CutPrefix(name, "//"); hasHost {
		return o.addressMeantBy(address, file)
	}
	switch bare := bareName(name); {
	case o.namesOtherFile(name, file):
		return ""
	case o.paths[path.Join(path.Dir(file), name)] && !mayBeProse:
		return path.Join(path.Dir(file), name)
	case path.IsAbs(name) && o.hasURL("", name, file):
		return "/" + bare
	case o.onSite[bare]:
		return bare
	}
	return o.pathIn(strings.Split(name, "/"))
}

// namesOtherFile reports whether a path, from its file or from the root, leads where it will still lead.
func (o *oldNames) namesOtherFile(name, file string) bool {
	moves := &o.plan.Moves
	fromFile := path.Join(path.Dir(file), name)
	if moves.After(file) != file && moves.After(fromFile) == path.Join(path.Dir(moves.After(file)), name) {
		return o.paths[fromFile] // They move together.
	}
	for _, place := range []string{fromFile, tree.Join(".", name)} {
		if entry, err := o.plan.now.Tree().Stat(place); err == nil && !entry.Type.IsDir() {
			return !o.paths[place] && moves.After(place) == place
		}
	}
	return false
}

// addressMeantBy is for an address after its "//". It may be a site's, or any repository's.
func (o *oldNames) addressMeantBy(address, file string) string {
	host, url, _ := strings.Cut(address, "/")
	if o.hasURL(host, url, file) {
		return "/" + bareName(url)
	}
	steps := strings.Split(url, "/")
	isView := func(step string) bool { return slices.Contains([]string{"blob", "tree", "raw", "edit"}, step) }
	if slices.ContainsFunc(steps, isView) || strings.HasPrefix(host, "raw.") {
		return o.pathIn(steps)
	}
	return ""
}

// pathIn returns the longest old path that some steps hold. The bare name of a folder is too
// common a word, unless the steps start with it.
func (o *oldNames) pathIn(steps []string) string {
	for end := len(steps); end > 0; end-- {
		for start := range end {
			name := strings.Join(steps[start:end], "/")
			startsWithIt := len(steps) > 1 && strings.Trim(strings.Join(steps[:start], ""), ".") == ""
			if o.paths[name] && (startsWithIt || strings.ContainsAny(name, "/.")) {
				return name
			}
		}
	}
	return ""
}
