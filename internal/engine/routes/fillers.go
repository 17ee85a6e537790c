package routes

import (
	"path"
	"regexp"
	"strings"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// MayFill reports whether a build may give the page of that name an anchor that its text
// does not show.
func (s *Site) MayFill(name string, page *scan.Index, fragment string) bool {
	isForScript := strings.HasPrefix(fragment, "!") || strings.ContainsAny(fragment, "/=")
	// An object of an API, such as "Tree" or "tree.prune", is a label too. No heading's id looks so.
	namesObject := s.generator.traits.has(labelled) &&
		(strings.ContainsAny(fragment, "._ ") || fragment != strings.ToLower(fragment))
	isPartOfOthers := strings.HasPrefix(path.Base(name), "_") && !isIndexName(stem(name))
	if isForScript || namesObject || isPartOfOthers || s.isHome(name) && path.Ext(name) == ".mdx" {
		return true
	}
	found, _ := memo.Fact(&page.Facts, fillersFact{}, func() (*fillers, error) { return findFillers(page), nil })
	return found.anything || found.names[anchor.Letters(fragment)]
}

type fillersFact struct{}

// fillers is what on a page may bring anchors.
type fillers struct {
	// anything is set if a build adds whole sections.
	anything bool
	// names has the letters of each word that a component or a layout may make an id of.
	names map[string]bool
}

var (
	// directive matches a line that a generator replaces with other text.
	directive = memo.Regexp(`^[ \t>]*(?:` + strings.Join([]string{
		`\{%-?\s*(?:include|for|render)`, // Liquid, Jinja and Nunjucks
		`\{\{(?:[<%]|[^}\n]*\}\}\s*$)`,   // a shortcode, or a variable on a line of its own
		`(?:<!--\s*)?[@!#]+include`,
		`\[!INCLUDE`,
		`\[\[autodoc`, // The next three ask for the reference of an API.
		`::: \w+\.[\w.]+\s*$`,
		`(?:[A-Z_]*TYPES|MODULE|API): \S+\s*$`,
	}, "|") + `)`)
	// placeholder matches a comment that marks a place for generated text.
	placeholder = memo.Regexp(`(?i)\A\s*<!--[^>\n]*(?:generate|insert|inject|placeholder)[^>\n]*-->\s*\z`)
	// closesText matches a comment that ends such text, or warns of it. The text is then in the file.
	closesText = memo.Regexp(`(?i)(?:\b|_)(?:end|stop|not|don't|toc)(?:\b|_)|<!--\s*/`)
	// generatingFence matches the opening line of a fence whose text is replaced likewise.
	generatingFence = memo.Regexp("^[`~]+ *" + `(?:\{(?:eval-rst|include|auto\w*|glossary|mdinclude)\}|eval_rst|@\w+)`)
	// namesMarkdown matches front matter that may take the page's text from another file.
	namesMarkdown = memo.Regexp(`(?m)^(?:ref|src|source|include|import|from): *\S+\.mdx?["']?\s*$`)
	// emptyComponent matches a component that stands alone and has no content of its own.
	emptyComponent = memo.Regexp(`(?m)\A<([A-Z][\w.]*)\b[^<>]*/>[ \t\r]*$`)
	// bringsNoHeadings matches the names of components that are known by their kind.
	bringsNoHeadings = memo.Regexp(
		`(?i)toc|contents|image|img|icon|video|diagram|illustration|figure|logo|badge|tube|` +
			`card|(?:command|button|banner|tweet|embed|sandbox|chart|spacer|divider|player|screenshot|info)$`,
	)

	// The groups of the rest match words that an id may be made of.

	// componentWord matches the name of a component, or the value of an attribute.
	componentWord = memo.Regexp(
		`<([A-Z]\w*)|\b(?:title|name|id|label|path|value|query|body|heading)=\{?["']([^"'\n]+)`,
	)
	// blockName matches the id that an attribute list, a directive or a template's tag gives.
	blockName = memo.Regexp(`\{:?\s*#([\w-]+)[^{}\n]*\}|^\s*:(?:name|label):\s*(\S+)|\{%[^%\n]*["']([^"'\n]+)["']`)
	// nestedHeading matches a heading that CommonMark misses, since it is in a component.
	nestedHeading = memo.Regexp(`^[ \t]*#{1,6} (?:.*(?:\{/\*|\[#)([\w-]+)|(.*))`)
	// frontMatterWord matches a key and its value, which a layout may show under a heading.
	frontMatterWord = memo.Regexp(`(?m)^([\w-]+)\s*[:=](.*)`)
)

func findFillers(page *scan.Index) *fillers {
	frontMatter := page.FrontMatter.Of(page.Text)
	f := &fillers{names: map[string]bool{}}
	f.anything = len(page.Blocks) == 0 || namesMarkdown().MatchString(frontMatter)
	f.addNames(frontMatterWord(), frontMatter)
	for i, block := range page.Blocks {
		switch text := block.Of(page.Text); block.Kind {
		case scan.Fence:
			f.addFence(text)
		case scan.Paragraph, scan.HTML, scan.IndentedCode:
			f.addProse(page.Lines.Whole(block.Span).Of(page.Text))
			endsSection := i == len(page.Blocks)-1 || page.Blocks[i+1].Kind == scan.Heading
			if i > 0 && endsSection && placeholder().MatchString(text) && !closesText().MatchString(text) {
				f.anything = true
			}
		}
	}
	delete(f.names, "")
	return f
}

func (f *fillers) addNames(pattern *regexp.Regexp, text string) {
	for _, groups := range pattern.FindAllStringSubmatch(text, -1) {
		for _, name := range groups[1:] {
			f.names[anchor.Letters(name)] = true
		}
	}
}

func (f *fillers) addFence(text string) {
	f.anything = f.anything || generatingFence().MatchString(text)
	if isDirective := strings.HasPrefix(strings.TrimLeft(text, "`~ "), "{"); isDirective {
		for line := range strings.Lines(text) {
			f.addNames(blockName(), line)
		}
	}
}

// hasCapitalTag reports whether a line holds a "<" before a capital letter.
func hasCapitalTag(line string) bool {
	for i := 1; i < len(line); i++ {
		if line[i-1] == '<' && 'A' <= line[i] && line[i] <= 'Z' {
			return true
		}
	}
	return false
}

// addProse tries the patterns that may match anywhere only on lines with their marks,
// since those are slow.
func (f *fillers) addProse(text string) {
	rest := text // from the current line on, since a component may span lines
	for line := range strings.Lines(text) {
		if f.anything {
			return
		}
		component := emptyComponent().FindStringSubmatch(rest)
		if directive().MatchString(line) || component != nil && !bringsNoHeadings().MatchString(component[1]) {
			f.anything = true
		}
		if strings.Contains(line, "# ") {
			f.addNames(nestedHeading(), line)
		}
		if site.ContainsAny(line, `="`, "='", "={") || hasCapitalTag(line) {
			f.addNames(componentWord(), line)
		}
		mayHaveList := strings.Contains(line, "{") && strings.ContainsAny(line, "#%")
		if mayHaveList || strings.HasPrefix(strings.TrimSpace(line), ":") {
			f.addNames(blockName(), line)
		}
		rest = rest[len(line):]
	}
}
