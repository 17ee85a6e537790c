package hugo

import (
	"cmp"
	"context"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// pageKey is how Hugo identifies a page. The path is that of its file from the top
// of the content, in lower case and without extension, language or "index".
type pageKey struct {
	language, path string
}

type pageKind uint8

const (
	singlePage   pageKind = iota
	leafBundle            // index.md
	branchBundle          // _index.md, or a list that Hugo makes without a file
)

// page is a page, or any other file among the content.
type page struct {
	pageKey
	kind        pageKind
	file        string // empty for a list that Hugo makes
	casedPath   string // the key's path, as the file's name spells it
	folder      string // of the file, from the top of the content
	frontMatter *data.Value
	cascades    []cascade // that it hands down
	ignored     bool      // Hugo does not read the file
	published   bool
}

func (p *page) isBundle() bool { return p.kind != singlePage }

// section returns the folder at the top of the content that a page lies in or lists, or "".
func (p *page) section() string {
	top, _, isDeeper := strings.Cut(strings.TrimPrefix(p.casedPath, "/"), "/")
	if !isDeeper && p.kind != branchBundle {
		return ""
	}
	return top
}

// kindOf returns the kind of a page as the config names it.
func (r *rules) kindOf(p *page) string {
	switch {
	case p.path == "/":
		return "home"
	case p.kind != branchBundle:
		return "page"
	case !hasFolded(r.taxonomies(p.language), p.section()):
		return "section"
	case path.Dir(p.path) == "/":
		return "taxonomy"
	}
	return "term"
}

func isPageSource(name string) bool {
	switch path.Ext(name) {
	case ".html", ".adoc", ".org", ".rst", ".pdc":
		return true
	}
	return source.MayBePage(name)
}

// keyPath returns a path as it stands in a page's key.
func keyPath(name string) string { return strings.ReplaceAll(strings.ToLower(name), " ", "-") }

// parsePath reads a path from the top of the content. A language in the file's name,
// as in a.fr.md, wins over the given one.
func (r *rules) parsePath(name, language string) (key pageKey, casedPath string, kind pageKind) {
	if isPageSource(name) {
		name = site.TrimExt(name)
	}
	if suffix := strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")); slices.Contains(r.languages, suffix) {
		language = suffix
		name = site.TrimExt(name)
	}
	switch strings.ToLower(path.Base(name)) {
	case "index":
		kind = leafBundle
	case "_index":
		kind = branchBundle
	}
	if kind != singlePage {
		name = path.Dir(name)
	}
	return pageKey{language, keyPath(name)}, name, kind
}

func (r *rules) newPage(m mount, file string) *page {
	name := path.Join(m.target, tree.Relative(m.dir, file))
	key, casedPath, kind := r.parsePath(name, cmp.Or(m.language, r.languages[0]))
	return &page{
		pageKey: key, kind: kind, file: file, casedPath: casedPath, folder: path.Dir(name),
		ignored: r.ignores(m, file) || !r.builds(key.language),
	}
}

// readContent returns the pages, with their front matter, and the other files among the content.
func (r *rules) readContent(ctx context.Context) (pages, resources []*page, err error) {
	for m := range r.mountsOf(content) {
		files, err := r.site.Files.Below(ctx, m.dir)
		if err != nil {
			return nil, nil, err
		}
		if entry, err := r.site.Files.Stat(m.dir); err == nil && !entry.Type.IsDir() {
			files = []string{m.dir} // A single file can be mounted.
		}
		for _, file := range files {
			if p := r.newPage(m, file); isPageSource(file) {
				pages = append(pages, p)
			} else if !p.ignored {
				resources = append(resources, p)
			}
		}
	}
	err = parallel.Each(ctx, len(pages), func(i int) error {
		pages[i].frontMatter = r.site.FrontMatter(pages[i].file, r.frontMatterKeys)
		pages[i].cascades = readCascades(pages[i].frontMatter.Get("cascade"))
		return nil
	})
	for _, p := range pages {
		pages = append(pages, r.inOtherLanguages(p)...)
	}
	return pages, resources, err
}

// inOtherLanguages returns a copy of a page for each further language that its front matter names.
func (r *rules) inOtherLanguages(p *page) (copies []*page) {
	if p.frontMatter.Get("sites") == nil {
		return nil
	}
	for _, language := range r.languagesOf(p.frontMatter) {
		if language != p.language && slices.Contains(r.languages, language) {
			other := *p
			other.language = language
			copies = append(copies, &other)
		}
	}
	return copies
}

// bundlesAround yields the bundles whose folders hold a file, innermost first.
func (r *rules) bundlesAround(p *page) iter.Seq[*page] {
	return func(yield func(*page) bool) {
		for dir := keyPath(p.folder); ; dir = path.Dir(dir) {
			if bundle := r.byKey[pageKey{p.language, dir}]; bundle != nil && bundle.isBundle() && !yield(bundle) {
				return
			}
			if dir == path.Dir(dir) {
				return
			}
		}
	}
}
