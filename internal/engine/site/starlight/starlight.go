// Package starlight reads the sites of Starlight, the documentation theme of Astro.
//
// The pages are the Markdown files in src/content/docs: a/B c.md is served at /a/b-c/,
// unless its front matter has a slug. A page that has no translation is also served
// under each other locale. src/pages adds routes, and the files in "public" are served
// from the top. Astro never rewrites a link, and does not add the base, so the browser
// follows it as written. Images and imports are found as files, by the bundler.
package starlight

import (
	"path"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator is Starlight. A site is marked by a config of Astro that imports it.
var Generator = &site.Generator{Profile: profile(), Marker: marker, Read: read}

const packageName = "@astrojs/starlight"

func profile() *flavor.Profile {
	profile := site.NewProfile(scan.StarlightSyntax, slug.Astro{}.Rule())
	isTop := profile.Anchors.IsTop
	profile.Anchors.IsTop = func(fragment string) bool { return fragment == "_top" || isTop(fragment) }
	return profile
}

var importsStarlight = memo.Regexp(`(?m)^[^/\n]*['"]` + packageName + `['"]`)

func marker(files *tree.Tree, dir string) (string, bool) {
	name, ok := site.FirstIn(files, dir, scripts("astro.config")...)
	if !ok {
		return "", false
	}
	text, _ := site.ReadText(files, name)
	return name, importsStarlight().MatchString(text)
}

type rules struct {
	site                *site.Site
	config              *data.Value
	docs, pages, public string
	// ending follows the slug in a page's URL: "/", ".html", or "" if the host strips the slash.
	ending string
	// mayStripSlash is set if the config asks for URLs without a last "/", and the host is not known.
	mayStripSlash bool
	locales       locales
	aliases       []alias
	redirects     *data.Value
	plugins       effects
}

func (r *rules) Holds(name string) bool {
	return (path.Ext(name) == ".md" || path.Ext(name) == ".mdx") && site.InContent(r.docs, name)
}

func (r *rules) Dialect(file *tree.File) scan.Dialect {
	if path.Ext(file.Path) == ".mdx" {
		return scan.Dialect{Syntax: r.site.Profile.Syntax | scan.MDX}
	}
	return scan.Dialect{Syntax: r.site.Profile.Syntax}
}
