package jekyll

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// role is what Jekyll takes a file for.
type role uint8

const (
	// unread is a file outside the source, or one that is excluded or hidden.
	unread role = iota
	// loose is a file in no collection: a page if it is rendered, and else a static file.
	loose
	// document is a file of a collection, which may be that of the posts.
	document
	// partial is a file that has no URL of its own: an include, or a draft.
	partial
)

// siteFile is a file as Jekyll sees it.
type siteFile struct {
	role role
	name string // from the root
	// path is the name by which links and defaults know the file. It starts at the source,
	// or for a document at the folder of the collections.
	path string
	// For a document, path is above, then "_" and the collection's name, and then below.
	// Only posts can have folders above.
	collection, above, below string
	// front is the front matter, or nil if there is none. Only [rules.load] sets it.
	front *data.Value
}

// pageKeys are the keys of front matter that bear on URLs and anchors.
var pageKeys = []string{
	"permalink", "published", "slug", "date", "category", "categories", "redirect_from", "layout", "render_with_liquid",
}

var indexPages = []string{"index.md", "index.html", "index.markdown", "index.htm", "index.xhtml"}

var usualExcludes = []string{
	"Gemfile", "node_modules", "vendor/bundle/", "vendor/cache/", "vendor/gems/", "vendor/ruby/",
}

// templates are the extensions, other than Markdown's, of the files whose front matter is looked for.
var templates = []string{".html", ".htm", ".xhtml", ".xml", ".scss", ".sass", ".coffee"}

// rawNames matches the Markdown files that stay unrendered if they have no front matter.
var rawNames = memo.Regexp(
	`(?i)^(?:readme|contributing|licen[sc]e|copying|code_of_conduct|(?:issue|pull_request)_template)\.\w+$`)

// patterns is a list such as "exclude". Each item is a prefix, or a glob in which "*" crosses "/".
type patterns struct {
	prefixes []string
	globs    []*regexp.Regexp
}

func newPatterns(items []string) (p patterns) {
	toRegexp := strings.NewReplacer(`\*`, ".*", `\?`, ".", `\[!`, "[^", `\[`, "[", `\]`, "]")
	for _, item := range items {
		if item = strings.TrimPrefix(item, "/"); item == "" {
			continue
		}
		p.prefixes = append(p.prefixes, item)
		if !strings.ContainsAny(item, "*?[") {
			continue
		}
		if glob, err := regexp.Compile("^" + toRegexp.Replace(regexp.QuoteMeta(item)) + "$"); err == nil {
			p.globs = append(p.globs, glob)
		}
	}
	return p
}

func (p patterns) match(name string) bool {
	return slices.ContainsFunc(p.prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		slices.ContainsFunc(p.globs, func(glob *regexp.Regexp) bool { return glob.MatchString(name) })
}

func (r *rules) readFilters() {
	exclude := r.config.Get("exclude").Strings()
	if r.isVersion4 || r.config.Get("exclude") == nil {
		exclude = append(exclude, usualExcludes...)
	}
	if output := r.config.Get("destination").String(); output != "" {
		exclude = append(exclude, path.Clean(output)+"/")
	}
	include := r.config.Get("include").Strings()
	isIncluded := func(item string) bool { return slices.Contains(include, item) }
	r.exclude = newPatterns(slices.DeleteFunc(exclude, isIncluded))
	r.include = newPatterns(include)
}

func isSpecial(name string) bool {
	return strings.IndexAny(name, "_.#~") == 0 || strings.HasSuffix(name, "~")
}

// isRead reports whether Jekyll's walk of the source comes to a path.
func (r *rules) isRead(name string) bool {
	if name == "." || slices.Contains(r.include.prefixes, name) {
		return true
	}
	step := path.Base(name)
	isWanted := !isSpecial(step) && !r.exclude.match(name) || r.include.match(step) ||
		slices.Contains(r.include.prefixes, name+"/")
	return isWanted && r.isRead(path.Dir(name))
}

// classify returns what Jekyll takes a file for, going by its name alone.
func (r *rules) classify(name string) siteFile {
	f := siteFile{name: name, path: tree.Relative(r.src, name)}
	switch {
	case !tree.Holds(r.src, name):
	case tree.Holds(r.includes, name):
		f.role = partial
	case tree.Holds(r.collections, name) && r.placeInCollection(&f):
	case r.isRead(f.path):
		f.role = loose
	}
	return f
}

// placeInCollection fills in a file if it lies in a collection's folder, and reports whether it does.
func (r *rules) placeInCollection(f *siteFile) bool {
	name := tree.Relative(r.collections, f.name)
	above, rest, _ := strings.Cut("/"+name, "/_")
	if before, after, isPost := strings.Cut("/"+name, "/_posts/"); isPost {
		above, rest = before, "posts/"+after
	}
	collection, below, _ := strings.Cut(rest, "/")
	above = strings.TrimPrefix(above, "/")
	isPosts := (collection == "posts" || collection == "drafts") && r.isRead(path.Clean(above))
	if below == "" || !isPosts && (above != "" || !r.hasCollection(collection)) {
		return false
	}
	isHidden := isSpecial(below) || isSpecial(path.Base(below)) || r.exclude.match(f.path)
	switch {
	case isHidden && !r.include.match(path.Base(below)):
		return true
	case collection == "drafts" && !r.hasCollection(collection):
		f.role = partial
	default:
		f.role = document
	}
	f.path = name
	f.collection, f.above, f.below = collection, above, below
	return true
}

func (r *rules) hasCollection(name string) bool {
	all := r.config.Get("collections")
	return all.Get(name) != nil || slices.Contains(all.Strings(), name)
}

func (r *rules) isMarkdown(name string) bool {
	return slices.Contains(r.markdown, strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")))
}

func opensFrontMatter(text string) bool {
	line, _, _ := source.CutLine(text)
	return strings.TrimRight(line, " \t") == "---"
}

// load returns a file, with its front matter.
func (r *rules) load(name string) siteFile {
	f := r.classify(name)
	if f.role == unread || !r.isMarkdown(name) && !slices.Contains(templates, path.Ext(name)) {
		return f
	}
	f.front, _ = r.frontMatters.Get(name, func() (*data.Value, error) {
		file, err := r.site.Files.BorrowStartUnguarded(name, scan.HasAllFrontMatter)
		if err != nil || !opensFrontMatter(file.Text) {
			return nil, nil
		}
		return r.site.FrontMatterOf(file, pageKeys), nil
	})
	return f
}

// isRendered reports whether a loaded file goes through Liquid and a converter, rather than being copied.
func (r *rules) isRendered(f siteFile) bool {
	switch {
	case f.role == unread:
		return false
	case f.front != nil || f.role == partial || f.collection == "posts":
		return true
	case f.role == document || !r.isMarkdown(f.name):
		return false
	}
	isRaw := rawNames().MatchString(path.Base(f.name)) && !slices.Contains(r.include.prefixes, f.path)
	return r.isFolderPage(f) || r.uses("optional-front-matter") && !isRaw
}

// isFolderPage reports whether a loaded file is a README that stands in for its folder's index.
func (r *rules) isFolderPage(f siteFile) bool {
	if f.role != loose || !strings.EqualFold(site.TrimExt(path.Base(f.name)), "readme") || !r.isMarkdown(f.name) {
		return false
	}
	index, hasIndex := site.FirstIn(r.site.Files, path.Dir(f.name), indexPages...)
	hasIndex = hasIndex && r.classify(index).role != unread
	isEligible := f.front == nil || r.option("readme-index", "with_frontmatter").Bool(false)
	return r.uses("readme-index") && isEligible && !hasIndex
}

// Holds leaves out the files that are only copied, since they are read on GitHub. It takes
// a file that does not exist to have front matter.
func (r *rules) Holds(name string) bool {
	f := r.load(name)
	if f.role == unread || !r.isMarkdown(name) {
		return false
	}
	return r.isRendered(f) || !r.site.Files.Has(path.Dir(name), path.Base(name))
}
