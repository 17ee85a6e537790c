package hugo

import (
	"cmp"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// format says where Hugo writes one output of a page: at DIR/URL/BASE.EXTENSION.
type format struct {
	dir, base, extension string
	ugly                 bool // it is URL.EXTENSION instead
}

var builtInFormats = map[string]format{
	"amp":            {dir: "amp", base: "index", extension: ".html"},
	"calendar":       {base: "index", extension: ".ics"},
	"css":            {base: "styles", extension: ".css"},
	"csv":            {base: "index", extension: ".csv"},
	"json":           {base: "index", extension: ".json"},
	"markdown":       {base: "index", extension: ".md"},
	"robots":         {base: "robots", extension: ".txt"},
	"rss":            {base: "index", extension: ".xml"},
	"webappmanifest": {base: "manifest", extension: ".webmanifest"},
}

// formatNamed returns a format of Hugo's or of the config's, and whether there is one.
func (r *rules) formatNamed(name string) (format, bool) {
	f, isBuiltIn := builtInFormats[strings.ToLower(name)]
	setting := r.config.Get("outputFormats", name)
	f.dir = cmp.Or(setting.Get("path").String(), f.dir)
	f.base = cmp.Or(setting.Get("baseName").String(), f.base, "index")
	f.ugly = setting.Get("ugly").Bool(false)
	if mediaType := setting.Get("mediaType").String(); mediaType != "" {
		f.extension = r.extensionOf(mediaType)
	}
	return f, isBuiltIn || setting != nil
}

func (r *rules) extensionOf(mediaType string) string {
	if setting := r.config.Get("mediaTypes", mediaType); setting != nil {
		return strings.TrimSuffix("."+cmp.Or(setting.Get("suffixes").Strings()...), ".")
	}
	subtype := mediaType[strings.LastIndexAny(mediaType, "/+")+1:]
	irregular := map[string]string{"plain": "txt", "markdown": "md", "calendar": "ics", "javascript": "js"}
	return "." + cmp.Or(irregular[subtype], subtype)
}

// publishOutputs adds what Hugo writes of a page besides its HTML, such as a feed or Markdown.
func (r *rules) publishOutputs(table *site.Table, p *page, url string) {
	names := cmp.Or(p.frontMatter.Get("outputs"), r.setting(p.language, "outputs").Get(r.kindOf(p))).Strings()
	if names == nil && p.kind == branchBundle {
		names = []string{"rss"}
	}
	home := r.home(p.language)
	stem := strings.TrimSuffix(strings.TrimPrefix(url, home), ".html")
	for _, name := range names {
		if strings.EqualFold(name, "html") || !r.renders(p.language, name) {
			continue
		}
		what := "the " + strings.ToLower(name) + " output of a page"
		f, known := r.formatNamed(name)
		if !known { // A theme that is not here defines it. These are the usual places.
			table.AddGenerated(what, site.Folder(home, "_"+name, stem))
			for _, extension := range []string{".json", ".md", ".txt", ".xml"} {
				table.AddGenerated(what, path.Join(home, stem, "index"+extension))
				table.AddGenerated(what, path.Join(home, stem, name+extension))
			}
			continue
		}
		dir := path.Join(home, f.dir, stem)
		table.AddGenerated(what, path.Join(dir, f.base+f.extension))
		if f.ugly || r.isUgly(p) || r.themeIsAbsent { // Such a theme may make a format ugly.
			table.AddGenerated(what, dir+f.extension)
		}
	}
}

// writesRedirects reports whether an output format seems to be a host's list of redirects.
func (r *rules) writesRedirects() bool {
	names := r.config.Get("outputs", "home").Strings()
	for _, setting := range r.config.Get("outputFormats").Fields() {
		names = append(names, setting.Get("baseName").String())
	}
	return site.ContainsAny(strings.ToLower(strings.Join(names, " ")), "redir", "htaccess", "netlify")
}
