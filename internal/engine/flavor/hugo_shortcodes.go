package flavor

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// shortcodeKind is what a shortcode's template does, as far as links go.
type shortcodeKind struct {
	verbatim bool // its body is not rendered as Markdown, unless it is called with "%"
	code     bool // nor is it then
	includes bool // it brings in a page or a file
	heads    bool // it makes headings
}

// template returns the text of the first of the names in a folder of layouts.
func (h *hugoSite) template(names ...string) (string, bool) {
	for _, dir := range h.layouts {
		for _, name := range names {
			if file, err := h.site.files.ReadPath(path.Join(dir, name)); err == nil {
				return file.Text, true
			}
		}
	}
	return "", false
}

// shortcode returns the template of one, or "".
func (h *hugoSite) shortcode(name string) string {
	text, _ := h.template("_shortcodes/"+name+".html", "shortcodes/"+name+".html", "_shortcodes/"+name+".md", "shortcodes/"+name+".md")
	return text
}

var headingMarkup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)<h[1-6{]|^\s*##+ `) })

// kindOf reads a shortcode's template. Without one, it goes by the name.
func (h *hugoSite) kindOf(name string) shortcodeKind {
	kind, _ := h.templates.Get(name, func() (shortcodeKind, error) {
		text := h.shortcode(name)
		if text == "" {
			code := slices.Contains([]string{"highlight", "code", "code-toggle", "mermaid", "katex", "math", "plantuml", "chart", "comment"}, name)
			return shortcodeKind{verbatim: code, code: code, includes: containsAny(name, "include", "readfile", "import", "reuse")}, nil
		}
		// A parent or a partial that is handed the body may well render it.
		renders := containsAny(text, "markdownify", "RenderString", ".Parent", "partial")
		code := containsAny(text, "highlight ", "Highlight", "Remarshal") && !containsAny(text, "markdownify", "RenderString")
		return shortcodeKind{
			verbatim: !renders || code, code: code, heads: headingMarkup().MatchString(text),
			includes: !strings.Contains(text, ".Inner") && (containsAny(text, ".RenderShortcodes", ".Content", ".RawContent") || strings.Contains(strings.ToLower(text), "readfile")) && !code,
		}, nil
	})
	return kind
}

// Dialect names the page's own shortcodes that the scanner must treat apart.
func (h *hugoSite) Dialect(file *tree.File) scan.Dialect {
	verbatim, including := map[string]bool{}, map[string]bool{}
	for code := range scan.FindShortcodes(file.Text) {
		name, closes := strings.CutPrefix(code.Name, "/")
		if code.IsRef() || strings.ContainsAny(name, " .") {
			continue
		}
		kind := h.kindOf(name)
		if closes && (kind.code || kind.verbatim && file.Text[code.Start+2] == '<') {
			verbatim[name+" "] = true
		} else if kind.includes {
			including[name+" "] = true
		}
	}
	return scan.Dialect{
		Syntax:   h.site.Profile.Syntax,
		Verbatim: strings.Join(slices.Sorted(maps.Keys(verbatim)), ""), Including: strings.Join(slices.Sorted(maps.Keys(including)), ""),
	}
}

// Fills looks for a shortcode that makes headings, or is given an id.
func (h *hugoSite) Fills(page *scan.Index) bool {
	return slices.ContainsFunc(page.Shortcodes, func(code scan.Shortcode) bool {
		kind := h.kindOf(code.Name)
		return kind.heads || kind.includes && code.Target.Len() == 0 || strings.Contains(code.Name, "anchor") || strings.Contains(code.Of(page.Text), " id=")
	})
}
