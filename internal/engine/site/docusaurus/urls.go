package docusaurus

import (
	"cmp"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
)

var (
	numberPrefix  = memo.Regexp(`^\d+\s*[-_.]+\s*([^-_.\s].*)$`)
	dateOrVersion = memo.Regexp(`^\d+[-_.]\d`)
	datedPost     = memo.Regexp(`^(.*)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)$`)
)

// url returns the URL of a page, before the config's trailingSlash is applied.
func (r *rules) url(c *content, name string) string {
	front := r.frontMatter(name)
	stem := site.TrimExt(tree.Relative(c.dir, name))
	if c.kind == docs {
		return c.url + strings.TrimPrefix(docSlug(c, stem, front), "/")
	}
	if slug := front.Get("slug").String(); slug != "" {
		return c.url + strings.TrimPrefix(slug, "/")
	}
	isIndex := path.Base(stem) == "index"
	if isIndex {
		stem = path.Dir(stem)
	}
	if c.kind == pages && isIndex {
		return site.Folder(c.url, stem)
	}
	if parts := datedPost().FindStringSubmatch(stem); c.kind == blog && parts != nil {
		before, year, month, day, after := parts[1], parts[2], parts[3], parts[4], parts[5]
		return path.Join(c.url, year, month, day, before+after)
	}
	return path.Join(c.url, stem)
}

// docSlug returns a doc's URL below that of its version. The stem is its path from
// the content folder, without the extension.
func docSlug(c *content, stem string, front *data.Value) string {
	slug := front.Get("slug").String()
	if path.IsAbs(slug) {
		return slug
	}
	dir, base := path.Dir(stem), path.Base(stem)
	isFolderPage := strings.EqualFold(base, "index") || strings.EqualFold(base, "readme") ||
		strings.EqualFold(base, path.Base(dir))
	if c.dropsNumbers(front) {
		dir, base = withoutNumbers(dir), withoutNumbers(base)
	}
	if slug == "" && isFolderPage {
		return site.Folder(dir)
	}
	url, _ := site.Base("/").Follow(site.Folder(dir), cmp.Or(slug, front.Get("id").String(), base))
	return url
}

func (c *content) dropsNumbers(front *data.Value) bool {
	return c.options.Get("numberPrefixParser").Bool(true) && front.Get("parse_number_prefixes").Bool(true)
}

// withoutNumbers drops a prefix such as "01-" from each name in a path. A date or a
// version number, as in "2024-01-notes" or "1.2-changes", is kept.
func withoutNumbers(name string) string {
	segments := strings.Split(name, "/")
	for i, segment := range segments {
		if segment != "" && '0' <= segment[0] && segment[0] <= '9' && !dateOrVersion().MatchString(segment) {
			segments[i] = numberPrefix().ReplaceAllString(segment, "$1")
		}
	}
	return strings.Join(segments, "/")
}

// withTrailingSlash adds or drops a URL's last "/", if the config asks for either.
func (r *rules) withTrailingSlash(url string) string {
	switch setting := r.config.Get("trailingSlash"); {
	case setting.Bool(false):
		return site.Folder(url)
	case !setting.Bool(true):
		return path.Clean(url)
	}
	return url
}
