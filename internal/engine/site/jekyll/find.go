package jekyll

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// relativeLinks is the plugin that turns a link to a file into a link to that file's URL.
type relativeLinks struct {
	inPages, inDocuments bool
	exclude              patterns
	// isOld is set for version 0.6, which GitHub Pages has. It misses links with a title or
	// with escapes, and starts a path from "/" at the page's folder.
	isOld bool
}

var oldRelativeLinks = memo.Regexp(`jekyll-relative-links\W+0\.[0-6]\b`)

func (r *rules) readRelativeLinks() {
	const plugin = "relative-links"
	r.relativeLinks = relativeLinks{
		inPages:     r.uses(plugin),
		inDocuments: r.uses(plugin) && r.option(plugin, "collections").Bool(false),
		exclude:     newPatterns(r.option(plugin, "exclude").Strings()),
		isOld:       r.onPages || oldRelativeLinks().MatchString(r.locked),
	}
}

// target returns the path of the file that the plugin looks for, or "" if it leaves the link alone.
func (p relativeLinks) target(link flavor.Lookup, page siteFile) string {
	isOn := page.role == loose && p.inPages || page.role == document && p.inDocuments
	isSeen := link.Kind == scan.MarkdownLink && link.From == link.Page && link.Query == "" && !link.Placing.Unusual
	written := link.Parts()
	// A new spelling is tried before it is written, so its escapes are worked out.
	needsEscapes := !strings.Contains(written.Path, " ") && scan.Encode(link.Path, link.Kind) != link.Path
	hasEscapes := needsEscapes || strings.Contains(written.Path, "%")
	titleFollowsPath := link.Placing.Titled && written.Fragment == ""
	switch {
	case !isOn || !isSeen || p.exclude.match(page.path):
		return ""
	case p.isOld && (titleFollowsPath || hasEscapes):
		return ""
	case !p.isOld && path.IsAbs(link.Path):
		return path.Join(".", link.Path)
	}
	return path.Join(path.Dir(page.path), link.Path)
}

func (r *rules) Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	if link.Kind == scan.IncludeLink {
		return r.findInclude(link)
	}
	table, err := r.site.Table(ctx)
	if err != nil {
		return flavor.Landing{}, err
	}
	switch link.Kind {
	case scan.LiquidTagLink:
		return r.findTagged(table, link)
	case scan.LiquidURLLink:
		return r.findFilled(ctx, table, link)
	}
	if name, ok := r.published(table, r.relativeLinks.target(link, r.classify(link.Page))); ok {
		return r.land(table, link, name)
	}
	return r.browse(ctx, table, link, link.Path)
}

// published returns the file that the build writes out, and that Jekyll knows by a path.
func (r *rules) published(table *site.Table, known string) (name string, ok bool) {
	for _, dir := range []string{r.src, r.collections} {
		name = path.Join(dir, known)
		if entry, err := r.site.Files.Stat(name); err != nil || entry.Type.IsDir() || r.classify(name).path != known {
			continue
		}
		url, hasURL := table.URL(name)
		route, _ := table.Serve(url)
		if table.Publishes(name) || hasURL && route.File == name || r.isCopied(name) {
			return name, true
		}
	}
	return "", false
}

// land lands a link on a published file, which the build knows by its path.
func (r *rules) land(table *site.Table, link flavor.Lookup, name string) (flavor.Landing, error) {
	landing, err := r.site.FindFile(link, name)
	landing.Unrendered = source.MayBePage(name) && !table.Publishes(name)
	return landing, err
}

// findInclude knows that Jekyll refuses a path with "./" or "../" in it.
func (r *rules) findInclude(link flavor.Lookup) (flavor.Landing, error) {
	if strings.Contains(link.Path, "./") {
		return flavor.Landing{}, flavor.NotServed(`the path of an include cannot have "./" or "../"`)
	}
	if link.Placing.FromPage {
		if r.classify(link.Page).role == partial {
			return flavor.Landing{}, flavor.Unknowable("It starts at the page that includes its file")
		}
		return r.site.FindFile(link, path.Join(path.Dir(link.Page), link.Path))
	}
	landing, err := r.site.FindFile(link, path.Join(r.includes, link.Path))
	if errors.Is(err, fs.ErrNotExist) && r.hasTheme && !source.MayBePage(link.Path) {
		return landing, flavor.Unknowable("Its file is missing, and the theme may have it")
	}
	return landing, err
}

// findTagged follows {% link %} and {% post_url %}.
func (r *rules) findTagged(table *site.Table, link flavor.Lookup) (flavor.Landing, error) {
	written := link.Parts()
	known := strings.TrimPrefix(link.Path, "/")
	name, ok := r.posts[known]
	if written.Tag == "link" {
		name, ok = r.published(table, known)
		ok = ok && (known == link.Path || !table.Publishes(name)) // Only a copied file's path may start with "/".
	}
	if !ok {
		return flavor.Landing{}, cmp.Or(r.site.MayBeBuilt(link, path.Join(r.src, known)), fs.ErrNotExist)
	}
	before := written.Before[:max(0, strings.LastIndex(written.Before, "{%"))]
	start, certainty := r.fill(before, link.Page)
	if r.isVersion4 {
		start += string(r.site.Base)
	}
	isChecked := !link.Placing.Alone && certainty == certain && !scan.IsExternal(start) && !tree.IsRelative(start)
	switch {
	case !isChecked || site.Folder(start) == string(r.site.Base):
		return r.land(table, link, name)
	case r.isVersion4:
		return flavor.Landing{}, flavor.NotServed("the tag adds the baseurl itself, so nothing may come before it")
	}
	return flavor.Landing{}, flavor.NotServed("in Jekyll 3 the tag needs {{ site.baseurl }} before it")
}

// findFilled follows a URL that Liquid completes.
func (r *rules) findFilled(ctx context.Context, table *site.Table, link flavor.Lookup) (flavor.Landing, error) {
	const errVariable flavor.Unknowable = "It holds a variable or a filter whose value only a build can tell"
	written := link.Parts()
	template := written.Before + scan.Encode(link.Path, link.Kind) + written.After
	address, certainty := r.fill(template, link.Page)
	switch {
	case certainty == unknown:
		return flavor.Landing{}, errVariable
	case scan.IsExternal(address):
		return flavor.Landing{}, flavor.Unknowable("It leads to another site")
	}
	address, _, _ = scan.DecodeDestination(address, scan.HTMLLink)
	landing, err := r.browse(ctx, table, link, address)
	if errors.Is(err, fs.ErrNotExist) && certainty == assumed {
		return landing, errVariable
	}
	return landing, err
}

// browse follows an address that is left to the browser.
func (r *rules) browse(
	ctx context.Context, table *site.Table, link flavor.Lookup, address string,
) (flavor.Landing, error) {
	landing, err := r.site.Browse(ctx, link, address)
	_, isServed := table.Serve(address)
	_, statErr := r.site.Files.Stat(link.FromFolder())
	switch leaves := errors.Is(err, site.ErrLeavesSite); {
	case err == nil:
		landing.Unrendered = source.MayBePage(landing.Path) && source.MayBePage(address)
		return landing, nil
	case leaves && path.IsAbs(address) && isServed:
		return landing, flavor.NotServed("it lacks the baseurl, " + strings.TrimSuffix(string(r.site.Base), "/"))
	case leaves && r.site.Base == "/" && r.isCopied(link.FromFolder()):
		return landing, err // If the site stands at its host's root, the browser drops the ".." too many.
	case leaves && !path.IsAbs(address) && statErr == nil:
		return landing, fs.ErrNotExist // The author meant that file, and not a neighbouring site.
	case !errors.Is(err, fs.ErrNotExist):
		return landing, err
	case statErr != nil && !link.Kind.IsWrapped() && r.mayHoldBase(table, address):
		return landing, flavor.Unknowable("It may start with the name of a repository, and the config has no baseurl")
	}
	return landing, cmp.Or(r.mayBeMade(address), err)
}

// mayHoldBase reports whether the first folder of an address that reaches nothing may be the
// site's own base, or that of a neighbour on github.io.
func (r *rules) mayHoldBase(table *site.Table, address string) bool {
	first, rest, _ := strings.Cut(strings.TrimPrefix(address, "/"), "/")
	if r.site.KnowsBase || !path.IsAbs(address) || source.MayBePage(address) || r.site.Files.Has(r.src, first) {
		return false
	}
	_, isServed := table.Serve("/" + rest)
	isOnGitHubIO := r.onPages || strings.Contains(r.config.Get("url").String(), ".github.io")
	return isServed && (rest != "" || isOnGitHubIO && path.Ext(first) == "")
}

// PathsTo returns the names of a post that post_url takes. For a URL in Liquid it returns each
// end of the file's URL, since what is around the path may supply any number of folders.
func (r *rules) PathsTo(link flavor.Lookup, file string) (names []string) {
	if link.Parts().Tag == "post_url" {
		for _, name := range postNames(r.classify(file)) {
			names = append(names, name, "/"+name)
		}
	}
	table, err := r.site.Table(context.Background()) // Judging the link has built it already.
	if err != nil || link.Kind != scan.LiquidURLLink {
		return names
	}
	for _, url := range table.URLs(file) {
		for _, address := range r.site.Addresses("", url) {
			for i := range len(address) {
				if address[i] == '/' {
					names = append(names, address[i:], address[i+1:])
				}
			}
		}
	}
	return names
}
