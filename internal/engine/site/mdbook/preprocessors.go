package mdbook

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// preprocessorSyntax has the syntax that each preprocessor turns on.
var preprocessorSyntax = map[string]scan.Syntax{
	"links":             scan.BookIncludes,
	"katex":             scan.Math,
	"emojicodes":        scan.EmojiCodes,
	"frontmatter":       scan.Metadata,
	"frontmatter-strip": scan.Metadata,
	"yaml-header":       scan.Metadata,
	"yml-header":        scan.Metadata,
}

// readPreprocessors applies what is known of the programs that change a book before it
// is rendered. Two are built in: "links" expands includes, and "index" renames each README.
func (r *rules) readPreprocessors(config *data.Value) {
	s := r.site
	r.renamesReadme = config.Get("build", "use-default-preprocessors").Bool(true)
	if !r.renamesReadme {
		s.Profile.Syntax &^= scan.BookIncludes
	}
	for name := range config.Get("preprocessor").Fields() {
		s.Profile.Syntax |= preprocessorSyntax[name]
		r.hasPreprocessors = r.hasPreprocessors || name != "links" && name != "index"
		switch {
		case name == "index":
			r.renamesReadme = true
		case strings.Contains(name, "summary"):
			r.generatesSummary = true
		case site.ContainsAny(name, "wikilink", "obsidian"):
			s.Gaps = append(s.Gaps, &site.Gap{Of: site.Wikilinks, Reason: "A preprocessor makes links of wikilinks"})
		case site.ContainsAny(name, "numbering", "chapter-number"): // They change the text of headings.
			s.NotUnderstood("preprocessor."+name, site.Anchors)
		case name == "permalinks" || name == "link-forever": // They send a path that leaves the book to its repository.
			s.NotUnderstood("preprocessor."+name, site.URLs)
		case name == "admonish":
			hasBlocks := func(page *scan.Index) bool { return site.ContainsAny(page.Text, "`admonish", "~admonish") }
			s.MayAddAnchors(hasBlocks)
		}
	}
	if r.hasPreprocessors {
		s.MayDefineLabels()
		s.MayAddAnchors(hasDirective)
		for _, name := range r.chapters() {
			s.DependOn(name) // for its rule ids
		}
	}
}

var ruleLine = memo.Regexp(`\nr\[([\w.-]+)\]`)

func (r *rules) readRuleIDs() map[string]bool {
	ids := map[string]bool{}
	for _, name := range r.chapters() {
		file, _, err := r.site.Files.BorrowUnguarded(name)
		if err != nil || !strings.Contains(file.Text, "r[") {
			continue
		}
		for _, found := range ruleLine().FindAllStringSubmatch("\n"+file.Text, -1) {
			ids[strings.Clone(found[1])] = true
		}
	}
	return ids
}

// isName reports whether a preprocessor may turn a destination into an address: it
// is a rule id, any bare word in a book that has rule ids, or a Rust path such as std::vec.
func (r *rules) isName(destination string) bool {
	if !r.hasPreprocessors || strings.Contains(destination, "/") {
		return false
	}
	isWord := !strings.Contains(destination, ".")
	isRustPath := site.ContainsAny(destination, "::", "@")
	return r.ruleIDs()[destination] || isWord && (len(r.ruleIDs()) > 0 || isRustPath)
}

var directive = site.NewSearch(`(?m)^(\{\{ *#?[\w-]+|r\[|<!-- *cmdrun)`, "{{", "r[", "cmdrun")

// hasDirective reports whether a page has a line meant for a preprocessor, other
// than those that mdBook has built in.
func hasDirective(page *scan.Index) bool {
	return slices.ContainsFunc(directive.In(page), func(start string) bool {
		return !site.ContainsAny(start, "include", "playground", "title")
	})
}
