package starlight

import (
	"cmp"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// readTransform reads a plugin of remark, of rehype or of Astro's own processor.
func (p *pluginReader) readTransform(plugin *data.Value) {
	name := cmp.Or(packageOf(plugin), plugin.String())
	switch module := moduleOf(plugin); {
	case module != "" && (name == "" || strings.Contains(name, "satteri")): // That package only wraps a plugin.
		p.readOwnTransform(module)
	case name == "" || tree.IsRelative(name):
		p.site.NotUnderstood("a plugin of Markdown", site.URLs, site.Anchors)
	case site.ContainsAny(name, "heading-id", "header-id", "custom-id", "remark-attr"):
		p.readsIDs = true
	case name == relativeLinks:
		p.linksFiles = true
	case site.ContainsAny(name, "relative", "rewrite", "rehype-urls", "base-", "-base"):
		p.linksFiles = true
		p.addsBase = true
		p.site.NotUnderstood(name, site.URLs)
	case strings.Contains(name, "wiki"):
		p.site.PartlyUnderstood(name, site.Gap{Of: site.Wikilinks})
	case strings.Contains(name, "include"):
		p.site.NotUnderstood(name, site.Anchors)
	case strings.Contains(name, "math"):
		p.site.Profile.Syntax |= scan.Math
	case site.ContainsAny(name, "remark-emoji", "remark-gemoji"):
		p.site.Profile.Syntax |= scan.EmojiCodes
	}
}

var (
	setsAddress = memo.Regexp(`\b(?:url|href)\b['"\]]*\s*=[^=>]|setProperty\([^)]*\b(?:url|href)\b`)
	setsID      = memo.Regexp(`[.'"]id['"\]]*\s*=[^=>]|\bid\s*:|setProperty\([^)]*\bid\b`)
)

// readOwnTransform guesses from its code what a plugin of the site's own changes. Such
// a plugin is usually there to make links to files work, or to add the base.
func (p *pluginReader) readOwnTransform(name string) {
	text, _ := p.site.Text(name)
	if setsAddress().MatchString(text) {
		p.linksFiles = p.linksFiles || site.ContainsAny(text, ".md", "mdx")
		p.addsBase = p.addsBase || strings.Contains(strings.ToLower(text), "base")
		p.site.NotUnderstood("a plugin in "+name+" (links)", site.URLs)
	}
	if setsID().MatchString(text) || strings.Contains(path.Base(name), "include") {
		p.readsIDs = p.readsIDs || strings.Contains(text, "{#")
		p.site.NotUnderstood("a plugin in "+name+" (ids)", site.Anchors)
	}
}
