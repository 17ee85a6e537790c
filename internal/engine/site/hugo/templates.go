package hugo

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// template returns the text of the first of the names that a layouts folder has.
func (r *rules) template(names ...string) (string, bool) {
	for _, dir := range r.layouts {
		for _, name := range names {
			if text, err := r.site.Text(path.Join(dir, name)); err == nil {
				return text, true
			}
		}
	}
	return "", false
}

// hook is the render hook that a Markdown link or image passes before a browser sees it.
type hook uint8

const (
	noHook       hook = iota
	embeddedHook      // Hugo's own, which looks the destination up as a page or a file
	customHook        // a template that is taken to do the same, and may do more
	unknownHook       // whatever a theme that is not in the tree may have
)

func (r *rules) hookTemplate(name string) (string, bool) {
	return r.template("_markup/"+name, "_default/_markup/"+name)
}

// readHook finds out which hook applies, from the name of its template and its options in the config.
func (r *rules) readHook(name string, options *data.Value) hook {
	use := options.Get("useEmbedded").String()
	if use == "always" {
		return embeddedHook
	}
	if text, ok := r.hookTemplate(name); ok {
		looksUp := site.ContainsAny(text, "GetPage", "Resources", "resources.", "partial", "ref ", "Ref ", ".md", "URL")
		if text != "" && !looksUp {
			return noHook // It only changes how the link looks.
		}
		return customHook
	}
	isDefault := use != "never" && r.sharesResources()
	switch {
	case use == "fallback" || options.Get("enableDefault").Bool(isDefault):
		return embeddedHook
	case r.themeIsAbsent:
		return unknownHook
	}
	return noHook
}

// sharesResources reports whether several languages use the same copies of files.
// Hugo's own hooks are then on by default.
func (r *rules) sharesResources() bool {
	duplicates := r.config.Get("markup", "goldmark", "duplicateResourceFiles").Bool(false)
	return len(r.languages) > 1 && !r.isMultihost && !duplicates
}

// shortcode is what a shortcode does, as far as links and anchors go.
type shortcode struct {
	verbatim      bool // its body is not Markdown when it is called with {{< >}}
	showsCode     bool // its body is not Markdown even when it is called with {{% %}}
	includes      bool // it brings in a page or a file
	makesHeadings bool
	linksOut      bool // it puts an argument into the address of another site
}

// shortcodeTemplate returns the text of a shortcode's template, or "".
func (r *rules) shortcodeTemplate(name string) string {
	text, _ := r.template(
		"_shortcodes/"+name+".html", "shortcodes/"+name+".html", "_shortcodes/"+name+".md", "shortcodes/"+name+".md")
	return text
}

func (r *rules) shortcode(name string) shortcode {
	found, _ := memo.GetByText(&r.shortcodes, name, func(name string) (shortcode, error) {
		if text := r.shortcodeTemplate(name); text != "" {
			return guessFromTemplate(text), nil
		}
		return guessFromName(name), nil
	})
	return found
}

func guessFromName(name string) shortcode {
	switch name {
	case "highlight", "code", "code-toggle", "mermaid", "katex", "math", "plantuml", "chart", "comment":
		return shortcode{verbatim: true, showsCode: true}
	}
	return shortcode{includes: site.ContainsAny(name, "include", "readfile", "import", "reuse")}
}

var (
	headingMarkup   = memo.Regexp(`(?m)<h[1-6{]|^\s*##+ `)
	externalAddress = memo.Regexp(`https?://[^\s"]*(\{\{|%s)`)
)

func guessFromTemplate(text string) shortcode {
	renders := site.ContainsAny(text, "markdownify", "RenderString")
	passesOn := site.ContainsAny(text, ".Parent", "partial") // What it hands the body to may render it.
	showsCode := !renders && site.ContainsAny(text, "highlight ", "Highlight", "Remarshal")
	readsOther := site.ContainsAny(text, ".RenderShortcodes", ".Content", ".RawContent") ||
		strings.Contains(strings.ToLower(text), "readfile")
	return shortcode{
		verbatim:      showsCode || !renders && !passesOn,
		showsCode:     showsCode,
		includes:      readsOther && !showsCode && !strings.Contains(text, ".Inner"),
		makesHeadings: headingMarkup().MatchString(text),
		linksOut:      externalAddress().MatchString(text),
	}
}

// Dialect tells the scanner which of a page's shortcodes have a body that is not
// Markdown, and which are includes.
func (r *rules) Dialect(file *tree.File) scan.Dialect {
	verbatim, including := map[string]bool{}, map[string]bool{}
	for call := range scan.FindShortcodes(file.Text) {
		name, isClosing := strings.CutPrefix(call.Name, "/")
		if call.IsRef() || strings.ContainsAny(name, " .") {
			continue
		}
		code := r.shortcode(name)
		if isClosing && (code.showsCode || code.verbatim && strings.HasPrefix(call.Of(file.Text), "{{<")) {
			verbatim[name+" "] = true
		} else if code.includes {
			including[name+" "] = true
		}
	}
	return scan.Dialect{
		Syntax:    r.site.Profile.Syntax,
		Verbatim:  strings.Join(slices.Sorted(maps.Keys(verbatim)), ""),
		Including: strings.Join(slices.Sorted(maps.Keys(including)), ""),
	}
}

// hasShortcodeWithIDs reports whether a page calls a shortcode that may add anchors.
func (r *rules) hasShortcodeWithIDs(page *scan.Index) bool {
	return slices.ContainsFunc(page.Shortcodes, func(call scan.Shortcode) bool {
		code := r.shortcode(call.Name)
		includesUnknown := code.includes && call.Target.Len() == 0
		namesID := strings.Contains(call.Name, "anchor") || strings.Contains(call.Of(page.Text), " id=")
		return code.makesHeadings || includesUnknown || namesID
	})
}

// mayLeadElsewhere reports whether a page gives a path to a shortcode that makes external addresses.
func (r *rules) mayLeadElsewhere(page *scan.Index, name string) bool {
	return slices.ContainsFunc(page.Shortcodes, func(call scan.Shortcode) bool {
		href := call.Href.Of(page.Text)
		return href != "" && r.shortcode(call.Name).linksOut && strings.HasPrefix(href, name)
	})
}
