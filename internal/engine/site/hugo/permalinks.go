package hugo

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/memo"
)

// permalink is a pattern for the URLs of some pages.
type permalink struct {
	target
	pattern string
}

// readPermalinks returns the patterns in the order in which they are tried. The setting
// is a list of them, or a map from sections to them, which may stand under a kind of page.
func readPermalinks(setting *data.Value) (list []permalink) {
	if setting.Is(data.List) {
		for _, entry := range setting.Items {
			list = append(list, permalink{readTarget(entry), entry.Get("pattern").String()})
		}
		return list
	}
	type entry struct{ kinds, section, pattern string }
	var entries []entry
	for key, value := range setting.Fields() {
		for section, pattern := range value.Fields() {
			entries = append(entries, entry{key, section, pattern.String()})
		}
		if value.Is(data.Scalar) {
			entries = append(entries, entry{"{page,term}", key, value.Text})
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return len(b.section) - len(a.section) })
	for _, e := range entries {
		dir := path.Join("/", keyPath(e.section))
		paths := []string{dir + "/**"}
		switch {
		case dir == "/":
			paths = []string{"/*"}
		case e.kinds == "section" || e.kinds == "taxonomy":
			paths = append(paths, dir)
		}
		pages := target{path: compileGlobs(paths), kind: compileGlobs([]string{e.kinds})}
		list = append(list, permalink{pages, e.pattern})
	}
	return list
}

// permalink returns the config's pattern for a page, or "".
func (r *rules) permalink(p *page) string {
	for _, entry := range r.permalinks[p.language] {
		if entry.picks(p, r.kindOf(p)) {
			return entry.pattern
		}
	}
	return ""
}

var permalinkToken = memo.Regexp(`\\:|:\w+(\[[^]]*\])?`)

// expand fills in the tokens of a permalink pattern, such as :year and :slug.
func (r *rules) expand(pattern string, p *page) string {
	return permalinkToken().ReplaceAllStringFunc(pattern, func(token string) string {
		if token == `\:` {
			return ":"
		}
		name, bounds, _ := strings.Cut(strings.TrimSuffix(token[1:], "]"), "[")
		return r.urlize(r.tokenValue(name, bounds, p))
	})
}

func (r *rules) tokenValue(token, bounds string, p *page) string {
	switch token {
	case "title":
		return r.titleOf(p)
	case "slug":
		return cmp.Or(r.slugOf(p), r.titleOf(p))
	case "filename", "contentbasename":
		return path.Base(p.casedPath)
	case "slugorfilename", "slugorcontentbasename":
		return cmp.Or(r.slugOf(p), path.Base(p.casedPath))
	case "section":
		return p.section()
	case "sections":
		return path.Join(sliceOf(r.sections(p), bounds)...)
	case "sectionslug":
		return path.Join(sliceOf(r.sectionSlugs(p), "0")...)
	case "sectionslugs":
		return path.Join(sliceOf(r.sectionSlugs(p), bounds)...)
	}
	date, _ := dateOf(p, r.dates.date)
	switch token {
	case "weekday":
		return strconv.Itoa(int(date.Weekday()))
	case "yearday":
		return strconv.Itoa(date.YearDay())
	}
	layouts := map[string]string{
		"year": "2006", "month": "01", "monthname": "January", "day": "02", "weekdayname": "Monday",
	}
	return date.Format(cmp.Or(layouts[token], token)) // Any other token is a layout of Go's time package, such as :06.
}

// titleOf returns a page's title. A list without a file has its name as its title,
// and a section has that in the plural.
func (r *rules) titleOf(p *page) string {
	if p.file != "" {
		return p.frontMatter.Get("title").String()
	}
	name := path.Base(p.casedPath)
	switch {
	case r.kindOf(p) != "section" || !r.config.Get("pluralizeListTitles").Bool(true) || strings.HasSuffix(name, "s"):
		return name
	case endsInSibilant().MatchString(name):
		return name + "es"
	case endsInConsonantAndY().MatchString(name):
		return strings.TrimSuffix(name, "y") + "ies"
	}
	return name + "s"
}

var (
	endsInSibilant      = memo.Regexp(`(x|ch|sh)$`)
	endsInConsonantAndY = memo.Regexp(`[^aeiou]y$`)
)

// sections returns the names of the folders above a page that are sections: the one
// at the top, and all down to the deepest that has an _index file.
func (r *rules) sections(p *page) []string {
	deepest := p.section()
	for bundle := range r.bundlesAround(p) {
		if bundle.kind == branchBundle && len(bundle.casedPath) > len(deepest) {
			deepest = bundle.casedPath[1:]
		}
	}
	return strings.Split(deepest, "/")
}

// sectionSlugs returns the slug, or else the title, of each section above a page.
func (r *rules) sectionSlugs(p *page) (slugs []string) {
	dir := "/"
	for _, name := range r.sections(p) {
		dir = path.Join(dir, name)
		if list := r.byKey[pageKey{p.language, keyPath(dir)}]; list != nil && name != "" {
			slugs = append(slugs, cmp.Or(r.slugOf(list), r.titleOf(list)))
		}
	}
	return slugs
}

// sliceOf returns the items within bounds such as "1:", ":last" or "0".
func sliceOf(items []string, bounds string) []string {
	index := func(bound string, fallback int) int {
		if bound == "last" {
			return len(items) - 1
		}
		if n, err := strconv.Atoi(bound); err == nil {
			return min(max(n, 0), len(items))
		}
		return fallback
	}
	first, last, isRange := strings.Cut(bounds, ":")
	from, to := index(first, 0), index(last, len(items))
	if !isRange && first != "" {
		to = min(from+1, len(items))
	}
	return items[from:max(from, to)]
}
