package starlight

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
)

// The versions of Astro in which ids changed.
const (
	keepsLastDash = 6
	ownProcessor  = 7 // It makes a dash of "---", where remark does not.
)

var majorVersion = memo.Regexp(`^[~^=>v ]*(\d+)`)

// astroVersion returns the least major version that package.json allows, or else the latest.
func astroVersion(s *site.Site) int {
	wanted, ok := s.Dependency("astro")
	if found := majorVersion().FindStringSubmatch(wanted); found != nil {
		major, _ := strconv.Atoi(found[1])
		return major
	}
	if ok && wanted != "latest" {
		s.PartlyUnderstood("astro in package.json", site.Gap{Of: site.Anchors, OnPage: idsDependOnVersion})
	}
	return ownProcessor
}

func idsDependOnVersion(page *scan.Index) bool {
	return slices.ContainsFunc(page.Anchors, func(a scan.Anchor) bool {
		return strings.Contains(a.Name, "---") || strings.HasSuffix(slug.Of(a.Text), "-")
	})
}

// themeID matches the ids that Starlight's layout, its tabs and footnotes have.
var themeID = memo.Regexp(`^(?:starlight__.*|tab-(?:panel-)?[\d-]+|footnote-label)$`)

// readIDs reads which ids a page has.
func (r *rules) readIDs(config, options *data.Value) {
	s := r.site
	version := astroVersion(s)
	markdown := config.Get("markdown")
	processor := markdown.Get("processor")
	usesRemark := version < ownProcessor
	if processor != nil {
		usesRemark = packageOf(processor) == "@astrojs/markdown-remark"
	}
	features := processor.Get("features")
	smart := cmp.Or(features.Get("smartPunctuation"), processor.Get("smartypants"), markdown.Get("smartypants"))
	if usesRemark || !smart.Bool(true) {
		s.Profile.Syntax &^= scan.SmartDashes
	}
	if usesRemark && smart.Bool(true) {
		s.Profile.Syntax |= scan.SmartyPants
	}
	if smart.Is(data.Map) || smart.HasCode() {
		hasDashes := func(page *scan.Index) bool {
			return slices.ContainsFunc(page.Anchors, func(a scan.Anchor) bool { return strings.Contains(a.Name, "--") })
		}
		s.PartlyUnderstood("markdown.smartypants", site.Gap{Of: site.Anchors, OnPage: hasDashes})
	}
	if features.Get("math").Bool(false) {
		s.Profile.Syntax |= scan.Math
	}
	s.Profile.Slugs = slug.Astro{
		TrimsDash:  version < keepsLastDash && !config.Get("experimental", "headingIdCompat").Bool(false),
		Attributes: r.plugins.readsIDs || features.Get("headingAttributes").Bool(false),
	}.Rule()

	isThemes := func(_ *scan.Index, id string) bool { return themeID().MatchString(id) }
	s.Gaps = append(s.Gaps,
		&site.Gap{Of: site.Anchors, Reason: site.AddsAnchors, ForName: isThemes},
		&site.Gap{Of: site.Anchors, Reason: site.AddsAnchors, ForFile: r.mayBeRenderedByOwnPage})
	s.MayAddAnchors(r.importsComponentWithIDs)
	if layout := options.Get("components", "MarkdownContent").String(); r.mayMakeIDs(path.Join(s.Dir(), layout)) {
		s.NotUnderstood("components.MarkdownContent", site.Anchors)
	}
}

// mayBeRenderedByOwnPage reports whether a dynamic route in src/pages covers a page's URL
// more closely than Starlight's own route does, and so may be what readers get there.
func (r *rules) mayBeRenderedByOwnPage(page, _ string) bool {
	table, err := r.site.Table(context.Background())
	if err != nil {
		return false
	}
	url, _ := table.URL(page)
	for dir := path.Clean(url); len(dir) > len("/"); dir = path.Dir(dir) {
		for name := range r.site.Files.Children(path.Join(r.pages, dir)) {
			if strings.HasPrefix(name, "[") && strings.HasSuffix(name, "].astro") {
				return true
			}
		}
	}
	return false
}

// importsComponentWithIDs reports whether a page imports code, other than Starlight's
// and Astro's, that may give ids to elements.
func (r *rules) importsComponentWithIDs(page *scan.Index) bool {
	return slices.ContainsFunc(page.Modules, func(module scan.Link) bool {
		name := module.Destination.Of(page.Text)
		isData := source.IsMarkdown(name) || strings.Contains(name, "?") || path.Ext(name) == ".css"
		if isData || strings.HasPrefix(name, "@astrojs/") || strings.HasPrefix(name, "astro/") {
			return false
		}
		entry, err := r.site.Files.Only(context.Background(), path.Base(name))
		return err != nil || r.mayMakeIDs(entry.Path)
	})
}

// mayMakeIDs reports whether a component has ids, or renders something that may.
func (r *rules) mayMakeIDs(component string) bool {
	return r.site.Mentions(component, "id=", "{id}", "set:html", "render(", "Heading", ".md'", `.md"`, ".mdx")
}
