package routes

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/anchor"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// FindAnchor finds the anchor that a fragment would name under some other slug rule than
// GitHub's. Such rules differ in punctuation, and some put the ids of the headings above first.
func FindAnchor(table *anchor.Table, fragment string) (i int, ok bool) {
	if i, ok := table.First(fragment, anchor.ByLetters); ok {
		return i, true
	}
	// Some rules spell out an ampersand.
	i, ok = table.First(strings.NewReplacer("-amp-", "", "-and-", "").Replace(fragment), anchor.ByLetters)
	if ok && strings.Contains(table.Anchors[i].Name, "&") {
		return i, true
	}
	const longestPrefix = 200
	for cut := range min(len(fragment), longestPrefix) {
		if fragment[cut] != '-' {
			continue
		}
		i, ok := table.First(fragment[cut:], anchor.ByLetters)
		if ok && followsHeadingsAbove(table, i, anchor.Letters(fragment[:cut])) {
			return i, true
		}
	}
	return scan.None, false
}

// followsHeadingsAbove reports whether some letters are those of the headings just above anchor i.
func followsHeadingsAbove(table *anchor.Table, i int, letters string) bool {
	for above := range table.Ancestors(i) {
		rest, ok := strings.CutSuffix(letters, anchor.Letters(table.Anchors[above].Text))
		if !ok || rest == "" {
			return ok
		}
		letters = rest
	}
	return false
}

// MayFill reports whether a build may give the page of that name an anchor that its text
// does not show.
func (s *Site) MayFill(name string, page *scan.Index, fragment string) bool {
	isForScript := strings.HasPrefix(fragment, "!") || strings.ContainsAny(fragment, "/=")
	namesObject := s.generator.traits.has(labelled) && strings.ContainsAny(fragment, ". ")
	isPartOfOthers := strings.HasPrefix(path.Base(name), "_") && !isIndexName(stem(name))
	if isForScript || namesObject || isPartOfOthers {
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
	directive = pattern(`(?m)^[ \t>]*(?:` + strings.Join([]string{
		`\{%-?\s*(?:include|for|render)`, // Liquid, Jinja and Nunjucks
		`\{\{(?:[<%]|[^}\n]*\}\}\s*$)`,   // a shortcode, or a variable on a line of its own
		`(?:<!--\s*)?[@!#]+include`,
		`\[!INCLUDE`,
		`\[\[autodoc`, // The next three ask for the reference of an API.
		`::: \w+\.[\w.]+\s*$`,
		`MODULE: `,
	}, "|") + `)`)
	// generatingFence matches the opening line of a fence whose text is replaced likewise.
	generatingFence = pattern("^[`~]+ *" + `(?:\{(?:eval-rst|include|auto\w*|glossary|mdinclude)\}|eval_rst|@\w+)`)
	// namesMarkdown matches front matter that may take the page's text from another file.
	namesMarkdown = pattern(`(?m)^(?:ref|src|source|include|import|from): *\S+\.mdx?["']?\s*$`)
	// emptyComponent matches a component that stands alone and has no content of its own.
	emptyComponent = pattern(`(?m)^<([A-Z][\w.]*)\b[^<>]*/>[ \t\r]*$`)
	// bringsNoHeadings matches the names of components that are known by their kind.
	bringsNoHeadings = pattern(`(?i)toc|contents|image|img|icon|video|diagram|illustration|figure|logo|badge|tube|card`)

	// The groups of the rest match words that an id may be made of.

	// componentWord matches the name of a component, or the value of an attribute.
	componentWord = pattern(`<([A-Z]\w*)|\b(?:title|name|id|label|path|value|query|body|heading)=\{?["']([^"'\n]+)`)
	// blockName matches the id that an attribute list, a directive or a template's tag gives.
	blockName = pattern(`(?m)\{:?\s*#([\w-]+)[^}\n]*\}|^\s*:(?:name|label):\s*(\S+)|\{%[^%\n]*["']([^"'\n]+)["']`)
	// nestedHeading matches a heading that CommonMark misses, since it is in a component.
	nestedHeading = pattern(`(?m)^[ \t]*#{1,6} (?:.*(?:\{/\*|\[#)([\w-]+)|(.*))`)
	// frontMatterWord matches a key and its value, which a layout may show under a heading.
	frontMatterWord = pattern(`(?m)^([\w-]+)\s*[:=](.*)`)
)

func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

func findFillers(page *scan.Index) *fillers {
	found := &fillers{names: map[string]bool{}}
	addNames := func(pattern *regexp.Regexp, text string) {
		for _, groups := range pattern.FindAllStringSubmatch(text, -1) {
			for _, name := range groups[1:] {
				found.names[anchor.Letters(name)] = true
			}
		}
	}
	prose := proseOf(page, func(fence string) {
		found.anything = found.anything || generatingFence().MatchString(fence)
		addNames(blockName(), fence)
	})
	frontMatter := page.FrontMatter.Of(page.Text)
	if directive().MatchString(prose) || namesMarkdown().MatchString(frontMatter) || len(page.Blocks) == 0 {
		found.anything = true
	}
	for _, groups := range emptyComponent().FindAllStringSubmatch(prose, -1) {
		found.anything = found.anything || !bringsNoHeadings().MatchString(groups[1])
	}
	addNames(componentWord(), prose)
	addNames(nestedHeading(), prose)
	addNames(blockName(), prose)
	addNames(frontMatterWord(), frontMatter)
	delete(found.names, "")
	return found
}

// proseOf returns a page's body without its headings and fences. It shows each fence to visit.
func proseOf(page *scan.Index, visit func(fence string)) string {
	var cuts []source.Edit
	for _, block := range page.Blocks {
		if block.Kind == scan.Fence {
			visit(block.Of(page.Text))
		}
		if block.Kind == scan.Fence || block.Kind == scan.Heading {
			cuts = append(cuts, source.Edit{Span: block.Span})
		}
	}
	return source.Apply(page.Text, source.Span{Start: page.FrontMatter.End, End: len(page.Text)}, cuts)
}
