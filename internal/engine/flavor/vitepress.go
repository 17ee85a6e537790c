package flavor

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const vitePressSyntax = scan.Metadata | scan.HTMLHeadings | scan.Containers | scan.Attributes | scan.ViteIncludes |
	scan.EmojiCodes | scan.RawEntities

var (
	vitePress      = siteProfile("vitepress", vitePressSyntax, slug.VitePress, vitePressSites)
	vitePressSites = &Generator{Marker: vitePressMarker, read: readVitePress}
)

func vitePressMarker(files *tree.Tree, dir string) (string, bool) {
	own, ok := firstIn(files, dir, ".vitepress")
	if !ok {
		return "", false
	}
	if name, ok := firstIn(files, own, "config.js", "config.ts", "config.mjs", "config.mts"); ok {
		return name, true
	}
	name, ok := firstIn(files, path.Join(own, "config"), "index.js", "index.ts", "index.mjs", "index.mts")
	return name, ok || files.Has(own, "theme") // A stray cache makes no site.
}

type vitePressSite struct {
	plainPages
	src, public string
	excluded    []string
	rewrites    *data.Value
	cleanURLs   bool
	ownSlugs    bool
}

func readVitePress(s *Site) siteRules {
	config := s.readConfig(s.config)
	v := &vitePressSite{
		plainPages: plainPages{s}, src: s.content(config.Get("srcDir"), "."), excluded: config.Get("srcExclude").Strings(),
		rewrites: config.Get("rewrites"), cleanURLs: config.Get("cleanUrls").Bool(false),
		ownSlugs: config.Get("markdown", "anchor", "slugify") != nil,
	}
	v.public = path.Join(v.src, cmp.Or(config.Get("vite", "publicDir").String(), "public"))
	s.base, s.starts, s.IncludesSections = site.BaseOf(config.Get("base").String()), []string{v.src, v.public}, true
	s.Profile.Syntax, s.Profile.Slugs = vitePressSyntax, slug.VitePress
	if math := config.Get("markdown", "math"); math.Bool(math != nil) || s.mentions(s.config, "katex", "mathjax") {
		s.Profile.Syntax |= scan.Math
	}
	if s.mentions(s.config, "footnote") {
		footnoted := *slug.VitePress
		footnoted.Footnotes = []string{"fn", "fnref"}
		s.Profile.Slugs = &footnoted
	}
	return v
}

// Holds takes an excluded file for a part of pages if it lies in a folder of nothing else.
func (v *vitePressSite) Holds(name string) bool {
	return path.Ext(name) == ".md" && holdsPage(v.src, name) && (v.src != v.site.Dir() && !source.IsFolderPage(name) || !v.excludes(name))
}

func (v *vitePressSite) excludes(name string) bool {
	name = tree.Relative(v.src, name)
	return slices.ContainsFunc(v.excluded, func(glob string) bool {
		glob = strings.TrimPrefix(glob, "./")
		return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(path.Join(glob, "**"), name)
	})
}

func (v *vitePressSite) publish(ctx context.Context, table *site.Table) error {
	files, err := v.site.files.Below(ctx, v.src)
	rewrite, known := newRewriter(v.rewrites)
	for _, name := range files {
		if !v.Holds(name) {
			continue
		}
		url := "/" + withoutExtension(rewrite(tree.Relative(v.src, name))) + ".html"
		table.AddPage(url, name, !v.excludes(name))
		if fixed, _, dynamic := strings.Cut(url, "["); dynamic {
			table.Open(fixed, "a dynamic route")
		}
	}
	if !known {
		table.Open("/", "a page that the config's rewrites compute")
	}
	table.BareHTML = true
	table.AddMade("a file that a build makes", "/404.html", "/sitemap.xml", "/llms.txt", "/llms-full.txt")
	table.AddStatic(site.Mount{URL: "/", Dir: v.public})
	table.AddSources("/", v.src)
	table.AddHostRedirects(path.Join(v.public, "_redirects"))
	return err
}

func (v *vitePressSite) find(ctx context.Context, link Lookup) (Landing, error) {
	aliased, isAliased := strings.CutPrefix(link.Path, "@")
	switch {
	case link.Kind == scan.IncludeLink && isAliased:
		return v.site.file(link, path.Join(v.src, aliased))
	case link.Kind == scan.IncludeLink:
		return v.site.file(link, path.Join(link.Dir, link.Path))
	case link.Embed && (isAliased || strings.HasPrefix(link.Path, "~")):
		return Landing{}, Unknowable("It starts with an alias of the bundler's")
	case link.Embed && (link.Kind != scan.HTMLLink || source.IsMedia(link.Path)): // It is bundled.
		if path.IsAbs(link.Path) {
			return v.site.file(link, path.Join(v.public, link.Path), path.Join(v.src, link.Path))
		}
		return v.site.file(link, path.Join(path.Dir(link.Page), link.Path))
	case link.Kind == scan.HTMLLink:
		return v.site.browse(ctx, link, link.Path)
	}
	address := v.site.withBase(link.Path)
	page := strings.TrimSuffix(address, ".md")
	if last := path.Base(page); !v.cleanURLs && !strings.HasSuffix(page, "/") && path.Ext(page) != ".html" && last != "." && last != ".." {
		page += ".html"
	}
	landing, err := v.site.browse(ctx, link, page)
	if errors.Is(err, fs.ErrNotExist) && path.Ext(address) != "" && path.Ext(address) != ".md" {
		return v.site.browse(ctx, link, address) // a public file
	}
	return landing, err
}

// Part reads "name" and "{2,4}", in which either end is optional. Lines after a
// name count within that region, and the whole region is taken for them.
func (v *vitePressSite) Part(file *tree.File, selector string) (source.Span, bool) {
	name, lines, _ := strings.Cut(selector, "{")
	if name != "" {
		return namedRegion(file, region.Fold, name)
	}
	first, last, isRange := strings.Cut(strings.TrimSuffix(lines, "}"), ",")
	span, ok := lineRange(file, first, last)
	return span, ok && isRange
}

var (
	barePart    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^<[A-Z]\w* */>|^<!-- *@content`) })
	importedVue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:from |import\()['"][^'"\n]*\.vue['"]`) })
)

// Fills looks for a component that stands for a part of the page, and gives up
// on ids that the config computes.
func (v *vitePressSite) Fills(page *scan.Index) bool {
	return v.ownSlugs || slices.ContainsFunc(outsideCode(page, importedVue()), func(clause string) bool {
		return v.mayMakeIDs(path.Base(strings.Trim(clause[strings.IndexAny(clause, `'"`):], `'"`)))
	}) || slices.ContainsFunc(outsideCode(page, barePart()), func(tag string) bool {
		return v.mayMakeIDs(strings.Trim(tag, "</> ") + ".vue")
	})
}

// mayMakeIDs reads the component in the only file of a name, if there is one.
func (v *vitePressSite) mayMakeIDs(base string) bool {
	entry, err := v.site.files.Only(context.Background(), base)
	return err != nil || v.site.mentions(entry.Path, "id=", "v-html", "hash", ".vue", ".md")
}
