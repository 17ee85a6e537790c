package mkdocs

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

const (
	// snippets is the extension that reads --8<-- "a.md".
	snippets = "pymdownx.snippets"
	// includeMarkdown is the plugin that reads {% include-markdown "a.md" %}.
	includeMarkdown = "include-markdown"
	// pageFolder stands for each page's own folder, among those that hold snippets.
	pageFolder = ""
)

// readSnippets finds the folders in which the snippets extension looks for a file,
// and the files that it appends to every page.
func (r *rules) readSnippets() {
	s := r.site
	options := r.extensions[snippets]
	bases := withoutEnv(options.Get("base_path")).List()
	if len(bases) == 0 {
		bases = []*data.Value{nil}
	}
	if needsEnv(options.Get("base_path")) || slices.ContainsFunc(bases, needsEnv) {
		s.NotUnderstood("markdown_extensions.pymdownx.snippets.base_path", site.Includes)
	}
	var fromRoot []string
	for _, base := range bases {
		dir := withoutEnv(base).String()
		switch {
		case base == nil || base.Tag != "!relative":
			// It starts at the build's working folder, which is the site's or else the root.
			r.snippetDirs = append(r.snippetDirs, path.Join(s.Dir(), dir))
			fromRoot = append(fromRoot, path.Clean(dir))
		case dir == "":
			r.snippetDirs = append(r.snippetDirs, pageFolder)
		default:
			dir = strings.NewReplacer("$config_dir", r.dir, "$docs_dir", r.docs).Replace(dir)
			r.snippetDirs = append(r.snippetDirs, path.Clean(dir))
		}
	}
	if s.Dir() != "." {
		r.snippetDirs = append(r.snippetDirs, slices.DeleteFunc(fromRoot, tree.Escapes)...)
	}
	for _, dir := range r.snippetDirs {
		if dir != pageFolder {
			s.Starts = append(s.Starts, dir)
		}
	}
	for _, name := range options.Get("auto_append").Strings() {
		include := flavor.Lookup{Kind: scan.IncludeLink, Path: name, From: s.Marker}
		if landing, err := r.findInclude(include); err == nil {
			s.Appended = append(s.Appended, landing.Path)
		}
	}
}

func (r *rules) dedentsSnippets() bool {
	return r.extensions[snippets].Get("dedent_subsections").Bool(false)
}

// readIncludeTags finds the names of the include-markdown plugin's tags. It finds none
// if the config changes their brackets.
func (r *rules) readIncludeTags() {
	options, ok := r.plugins[includeMarkdown]
	if !ok {
		return
	}
	if opener := option(options, "opening_tag", "{%"); opener != "{%" || option(options, "closing_tag", "%}") != "%}" {
		hasTag := func(page *scan.Index) bool { return strings.Contains(page.Text, opener) }
		r.site.PartlyUnderstood("plugins.include-markdown.opening_tag", site.Gap{Of: site.Anchors, OnPage: hasTag})
		return
	}
	names := options.Get("directives")
	r.includeTags = option(names, includeMarkdown, includeMarkdown) + " "
	// The Jinja of the macros plugin has an "include" tag of its own.
	if name := option(names, "include", "include"); name != "include" || !r.plugins.has("macros") {
		r.includeTags += name + " "
	}
}

// findInclude looks in the folders of the snippets extension, and where the
// include-markdown plugin does.
func (r *rules) findInclude(link flavor.Lookup) (flavor.Landing, error) {
	var names, refused []string
	hasPlugin := r.plugins.has(includeMarkdown)
	if hasPlugin && tree.IsRelative(link.Path) {
		names = append(names, link.FromFolder())
	}
	restricts := r.extensions[snippets].Get("restrict_base_path").Bool(true)
	for _, base := range r.snippetDirs {
		if base == pageFolder {
			base = path.Dir(link.Page)
		}
		switch name := path.Join(base, link.Path); {
		case path.Base(base) == link.Path && !r.site.Files.IsFolder(base): // A base_path may be a single file.
			names = append(names, base)
		case restricts && !tree.Holds(base, name) && !tree.Escapes(name):
			refused = append(refused, name)
		default:
			names = append(names, name)
		}
	}
	if hasPlugin && !tree.IsRelative(link.Path) {
		// The plugin starts at the docs folder. Its older versions start at the file.
		names = append(names, path.Join(r.docs, link.Path), link.FromFolder())
	}
	landing, err := r.site.FindFile(link, names...)
	if err != nil && refused != nil {
		if outside, err := r.site.FindFile(link, refused...); err == nil {
			return flavor.Landing{}, flavor.NotServed(outside.Path + " is outside the base_path of snippets")
		}
	}
	return landing, err
}

// Selector returns a tag of the include-markdown plugin itself, if it has a delimiter.
func (r *rules) Selector(include string) string {
	if start, end := r.delimiters(include); start+end == "" {
		return ""
	}
	return include
}

var delimiterOption = memo.Regexp(`\s(start|end)=("(?:\\"|[^"])*"|'(?:\\'|[^'])*')`)

// delimiters returns the texts between which a tag of the include-markdown plugin takes its file.
func (r *rules) delimiters(include string) (start, end string) {
	if !strings.HasPrefix(include, "{%") {
		return "", ""
	}
	config := r.plugins[includeMarkdown]
	texts := map[string]string{"start": config.Get("start").String(), "end": config.Get("end").String()}
	for _, found := range delimiterOption().FindAllStringSubmatch(include, -1) {
		texts[found[1]] = found[2][1 : len(found[2])-1]
	}
	escapes := strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\r`, "\r", `\"`, `"`, `\'`, "'", `\\`, `\`)
	return escapes.Replace(texts["start"]), escapes.Replace(texts["end"])
}

// Part reads a tag with delimiters, a section's name, or ranges of lines such as "2:4,7:".
func (r *rules) Part(file *tree.File, selector string) (part site.Part, found bool) {
	if start, end := r.delimiters(selector); start+end != "" {
		return between(file.Text, start, end)
	}
	if site.IsLineRange(selector) {
		part, found = lineRanges(file, selector)
	} else {
		part, found = site.Region(file, region.Scissors, selector)
	}
	part.Dedent = r.dedentsSnippets()
	return part, found
}

// between returns the text from each start to the next end. Either may be empty.
func between(text, start, end string) (site.Part, bool) {
	if strings.Contains(text, "\r\n") { // Python reads a file with plain line feeds.
		start = strings.ReplaceAll(start, "\n", "\r\n")
		end = strings.ReplaceAll(end, "\n", "\r\n")
	}
	var pieces []source.Span
	for at := 0; strings.Contains(text[at:], start); {
		piece := source.Span{Start: at + strings.Index(text[at:], start) + len(start), End: len(text)}
		if n := strings.Index(text[piece.Start:], end); n >= 0 && end != "" {
			piece.End = piece.Start + n
		}
		pieces = append(pieces, piece)
		if at = piece.End; start == "" || start == end {
			break
		}
	}
	if pieces == nil {
		return site.Part{}, false
	}
	return site.PartOf(pieces), true
}

func lineRanges(file *tree.File, selector string) (site.Part, bool) {
	const maxRanges = 100 // Each may be the whole file.
	var pieces []source.Span
	for lines := range strings.SplitSeq(selector, ",") {
		first, last, _ := strings.Cut(lines, ":")
		part, ok := site.LineRange(file, fromStart(file, first), fromStart(file, last))
		if !ok || len(pieces) == maxRanges {
			return site.Part{}, false
		}
		pieces = append(pieces, part.Span)
	}
	return site.PartOf(pieces), true
}

// fromStart turns a line number that counts from the end into one that counts from the
// start. To the extension, an empty line follows a file's last line ending.
func fromStart(file *tree.File, number string) string {
	n, err := strconv.Atoi(number)
	if err != nil || n >= 0 {
		return number
	}
	count := file.Lines().Count()
	if strings.HasSuffix(file.Text, "\n") {
		n++
	}
	return strconv.Itoa(min(max(count+1+n, 1), count))
}
