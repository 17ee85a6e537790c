package mkdocs

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// blog is one instance of Material's blog plugin.
type blog struct {
	options    *data.Value
	dir, posts string // from the docs folder
}

func (r *rules) readBlogs() {
	for _, options := range r.blogOptions {
		dir := path.Clean(option(options, "blog_dir", "blog"))
		posts := path.Clean(strings.ReplaceAll(option(options, "post_dir", "{blog}/posts"), "{blog}", dir))
		r.blogs = append(r.blogs, blog{options, dir, posts})
		r.site.DependOn(path.Join(r.docs, posts)) // for the titles
	}
}

// blogOf returns the blog that has a post at a place, or nil.
func (r *rules) blogOf(place string) *blog {
	for i := range r.blogs {
		if tree.Holds(r.blogs[i].posts, place) {
			return &r.blogs[i]
		}
	}
	return nil
}

var postKeys = []string{"date", "slug", "title", "categories", "draft"}

// hides reports whether a post is a draft that a build leaves out.
func (b *blog) hides(s *site.Site, post string) bool {
	return s.FrontMatter(post, postKeys).Get("draft").Bool(false) && !withoutEnv(b.options.Get("draft")).Bool(false)
}

// viewFormats has the options that place a blog's lists of posts, with their defaults.
var viewFormats = map[string]string{
	"archive_url_format":          "archive/{date}",
	"authors_profiles_url_format": "author/{slug}",
	"categories_url_format":       "category/{slug}",
	"pagination_url_format":       "page/{page}",
}

// addViews adds a blog's lists of posts, and the files that it moves out of the posts' folder.
func (r *rules) addViews(table *site.Table, b blog) {
	const what = "a page of the blog"
	top := site.Folder(b.dir)
	table.AddGenerated(what, top)
	for key, fallback := range viewFormats {
		prefix, _, _ := strings.Cut(option(b.options, key, fallback), "{")
		table.AddGeneratedBelow(what, top+strings.TrimPrefix(prefix, "/"))
	}
	if r.languages.main != "" { // The i18n plugin rearranges a blog.
		table.AddGeneratedBelow(what, top)
	}
	table.AddStatic(site.Mount{URL: top, Dir: path.Join(r.docs, b.posts), Serves: r.copies})
}

// placeOf returns the place from which a post's URL is made, as that of any other
// page is. It fails if the files do not tell.
func (b *blog) placeOf(s *site.Site, post string) (place string, ok bool) {
	meta := s.FrontMatter(post, postKeys)
	format := option(b.options, "post_url_format", "{date}/{slug}")
	date, hasDate := b.date(cmp.Or(meta.Get("date", "created"), meta.Get("date")).String())
	name, hasName := meta.Get("slug").String(), true
	if name == "" {
		name, hasName = b.slug("post", cmp.Or(meta.Get("title").String(), titleOf(s, post)))
	}
	var categories []string
	limit, _ := strconv.Atoi(option(b.options, "post_url_max_categories", "1"))
	hasCategories := meta.Get("categories") != nil // Else a .meta.yml may give some.
	for _, title := range meta.Get("categories").Strings() {
		if len(categories) < limit {
			category, known := b.slug("categories", title)
			categories = append(categories, category)
			hasCategories = hasCategories && known
		}
	}
	lacks := func(field string, isKnown bool) bool { return !isKnown && strings.Contains(format, field) }
	if lacks("{date}", hasDate) || lacks("{slug}", hasName) || lacks("{categories}", hasCategories) {
		return "", false
	}
	fields := strings.NewReplacer("{date}", date, "{slug}", name,
		"{categories}", path.Join(categories...), "{file}", site.TrimExt(path.Base(post)))
	return path.Join(b.dir, fields.Replace(format)) + ".md", true
}

// date writes a date in the blog's format for URLs, if that has only numbers.
func (b *blog) date(written string) (string, bool) {
	date, err := time.Parse(time.DateOnly, written[:min(len(written), len(time.DateOnly))])
	format := option(b.options, "post_url_date_format", "yyyy/MM/dd")
	if err != nil || strings.Trim(format, "yMd/-.") != "" || strings.Contains(format, "MMM") {
		return "", false
	}
	layout := strings.NewReplacer("yyyy", "2006", "yy", "06", "MM", "01", "M", "1", "dd", "02", "d", "2")
	return date.Format(layout.Replace(format)), true
}

// slug applies the function that the blog has for a kind of title: "post" or "categories".
func (b *blog) slug(kind, title string) (string, bool) {
	function, known := slug.Python{Pymdownx: true, Case: "lower"}, true
	if setting := b.options.Get(kind + "_slugify"); setting != nil {
		function, known = slugFunction(setting)
	}
	return function.Slugify(title, separator(b.options.Get(kind+"_slugify_separator"))), known
}

// titleOf returns the heading that opens a page, or else the words of its file's name.
func titleOf(s *site.Site, page string) string {
	text, _ := s.Text(page)
	line, _, _ := source.CutLine(strings.TrimSpace(text[scan.FindFrontMatter(text).End:]))
	if title, ok := strings.CutPrefix(line, "# "); ok {
		return title
	}
	return strings.NewReplacer("-", " ", "_", " ").Replace(site.TrimExt(path.Base(page)))
}
