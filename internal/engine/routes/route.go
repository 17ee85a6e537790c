package routes

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// route is the steps of a URL, with the file or folder that each stands for.
type route struct {
	steps []string
	// dirs has, for each step, the folder that the step starts in. One more follows for the end.
	dirs []string
	// isIndex is set for a folder's own page, whose name is no step.
	isIndex bool
	// language is the one in the file's name, as in "intro.fr.md".
	language string
}

// pageExtensions are those of files other than Markdown from which generators make pages.
var pageExtensions = []string{
	".html", ".htm", ".rst", ".adoc", ".mdoc", ".qmd", ".rmd", ".ipynb", ".livemd", ".cheatmd", ".svx",
	".astro", ".njk", ".liquid", ".erb", ".webc", ".hbs", ".ejs", ".pug",
}

// componentExtensions are those of source files that are pages in a folder of routes.
var componentExtensions = []string{".js", ".jsx", ".tsx", ".vue", ".svelte"}

// isPage reports whether a file is served under a name without its extension.
func isPage(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	if slices.Contains(componentExtensions, extension) {
		for folder := range strings.SplitSeq(tree.Dir(name), "/") {
			if folder == "pages" || folder == "routes" {
				return true
			}
		}
		return stem(name) == "page"
	}
	return source.IsMarkdown(name) || slices.Contains(pageExtensions, extension)
}

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

func isIndexName(step string) bool {
	step = strings.TrimLeft(step, "_+")
	return strings.EqualFold(step, "index") || strings.EqualFold(step, "readme") || strings.EqualFold(step, "page")
}

// routeOf returns a file's route under one naming. It reports false if the naming does not
// apply to the file.
func (s *Site) routeOf(name string, naming flavor.Naming) (r route, ok bool) {
	var declared frontMatter
	if naming == flavor.Slugged || naming == flavor.Permalinked {
		declared = s.frontMatterOf(name)
	}
	if naming == flavor.Permalinked {
		r.add(s.Dir, stepsOf(declared.permalink)...)
		r.dirs = append(r.dirs, s.Dir)
		r.isIndex = strings.HasSuffix(declared.permalink, "/") || isIndexName(stem(declared.permalink))
		return r, declared.permalink != ""
	}
	rename := func(step string) string { return step }
	if naming != flavor.Verbatim {
		rename = plain
	}

	inside := tree.Relative(s.Dir, name)
	folders, last := tree.Split(inside)
	room := strings.Count(inside, "/") + 2
	r.steps, r.dirs = make([]string, 0, room), make([]string, 0, room)
	dir := s.Dir
	for folder := range strings.SplitSeq(folders, "/") {
		if isGroup := strings.HasPrefix(folder, "(") && strings.HasSuffix(folder, ")"); folder != "." && !isGroup {
			r.add(dir, rename(folder))
		}
		dir = stepTowards(name, dir, folder)
	}
	namesPage := isPage(name)
	if namesPage {
		last, r.language = cutLanguage(stem(name))
		r.isIndex = isIndexName(plain(last))
	}
	ok = true
	switch {
	case naming == flavor.Slugged:
		r.nameBySlug(dir, declared.slug)
		ok = declared.slug != ""
	case naming == flavor.Dated:
		ok = datePrefix().MatchString(last)
		r.add(dir, strings.SplitN(last, "-", 4)...)
	case !namesPage:
		r.add(dir, last)
	case !r.isIndex:
		r.add(dir, rename(last))
	}
	r.dirs = append(r.dirs, dir)
	return r, ok
}

// stepTowards is path.Join(dir, step). It allocates nothing if the result starts a name.
func stepTowards(name, dir, step string) string {
	start := len(dir) + len("/")
	if dir == "." {
		start = 0
	}
	if tree.Holds(dir, name) && start < len(name) && tree.Holds(step, name[start:]) && step != "." {
		return name[:start+len(step)]
	}
	return path.Join(dir, step)
}

// add appends steps that start in a folder.
func (r *route) add(dir string, steps ...string) {
	for _, step := range steps {
		r.steps = append(r.steps, step)
		r.dirs = append(r.dirs, dir)
	}
}

// nameBySlug ends the route of a page in dir with its slug. The slug of a folder's own page
// replaces the folder's name, and one with several steps replaces as many.
func (r *route) nameBySlug(dir, slug string) {
	steps := stepsOf(slug)
	replaced := len(steps) - 1
	if r.isIndex {
		replaced++
	}
	if kept := max(0, len(r.steps)-replaced); kept < len(r.steps) {
		dir = r.dirs[kept]
		r.steps, r.dirs = r.steps[:kept], r.dirs[:kept]
	}
	r.add(dir, steps...)
}

var (
	datePrefix      = memo.Regexp(`^\d{4}-\d\d-\d\d-.`)
	bracketedNumber = memo.Regexp(`^\(\d+\)(.)`)
	versionShape    = memo.Regexp(`^(?:(?:v|version-)\d+(?:\.\w+)*|\d+(?:\.(?:\d+|x))+|\d+x)$`)
)

// plain returns a name without what only sorts or hides it: "02-", "(2)", a date, or "_".
func plain(step string) string {
	step = strings.TrimPrefix(step, "_")
	if strings.HasPrefix(step, "(") {
		return bracketedNumber().ReplaceAllString(step, "$1")
	}
	digits := len(step) - len(strings.TrimLeft(step, "0123456789"))
	switch {
	case digits == 0 || digits+1 >= len(step) || isVersion(step):
		return step
	case datePrefix().MatchString(step):
		return step[len("2006-01-02-"):]
	case digits <= 3 && strings.IndexByte("-_. ", step[digits]) >= 0:
		return step[digits+1:]
	}
	return step
}

// stepsOf returns the steps of a link's path, less the extension of a page and a last "index".
func stepsOf(written string) []string {
	steps := strings.FieldsFunc(written, func(r rune) bool { return r == '/' })
	if last := len(steps) - 1; last >= 0 {
		steps[last] = strings.TrimSuffix(steps[last], pageExtension(steps[last]))
		if isIndexName(steps[last]) && steps[last] != "page" {
			return steps[:last]
		}
	}
	return steps
}

// pageExtension returns the extension of a link's path if it is that of a page, or else "".
func pageExtension(written string) string {
	if source.KindOf(written) == "page" {
		return path.Ext(written)
	}
	return ""
}

// containers are the folders that hold a site's files and are often no part of their URLs.
var containers = []string{
	"src", "source", "content", "contents", "pages", "app", "routes", "docs", "doc", "documentation", "site", "www",
	"website", "files", "markdown", "posts", "public", "static", ".vuepress", "versioned_docs", "i18n", "locales",
}

// countContainers returns how many of a route's first steps may be left out of a URL.
func countContainers(steps []string) int {
	for i, step := range steps {
		step = strings.ToLower(step)
		isLast := i == len(steps)-1
		if !slices.Contains(containers, step) && (isLast || !isEdition(step)) {
			return i
		}
	}
	return len(steps)
}
