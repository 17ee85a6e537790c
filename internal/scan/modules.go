package scan

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// modulePath matches, as its group, a quoted path that names a file of the site and no
// package. Any loaders, as in "!!raw-loader!./a.js", stand before it.
const modulePath = `\s*["'](?:[^"'\n]*!)?((?:\.\.?|@site)/[^"'\n\\]*)["']`

// importStart matches an import or an export, up to its path.
const importStart = `(?m)^(?:(?:import\b|export\b|\})[^"'\n=]*\bfrom|import)`

var (
	importedPath = memo.Regexp(importStart + modulePath)
	aliasedPath  = memo.Regexp(importStart + `\s*["']([^"'\n\\:]*/[^"'\n\\]*)["']`)
	requiredPath = memo.Regexp(`^require\(` + modulePath + `\)`)
)

// scanModules records the files that MDX asks its bundler for, by import or by require.
func (s *scanner) scanModules() {
	imports := importedPath
	if s.Has(AliasedImports) {
		imports = aliasedPath
	}
	for _, block := range s.Blocks {
		if block.Kind != Script {
			continue
		}
		for _, found := range imports().FindAllStringSubmatchIndex(block.Of(s.Text), -1) {
			s.addModule(block.Start, found)
		}
	}
	for at := range s.occurrences("require(") {
		found := requiredPath().FindStringSubmatchIndex(s.Text[at:min(len(s.Text), at+maxLabel)])
		if found != nil && s.isJavaScript(at) {
			s.addModule(at, found)
		}
	}
	if len(s.Modules) == 0 {
		return
	}
	// A partial that the page uses is reached through its includes.
	included := map[Span]bool{}
	for _, link := range s.Links {
		if link.Kind == IncludeLink {
			included[link.Destination] = true
		}
	}
	s.Modules = slices.DeleteFunc(s.Modules, func(module Link) bool { return included[module.Destination] })
	slices.SortFunc(s.Modules, func(a, b Link) int { return a.Start - b.Start })
}

// isJavaScript reports whether an offset lies among the imports and exports, or after a
// brace on its line. It is false in code and in comments.
func (s *scanner) isJavaScript(at int) bool {
	block := s.BlockAt(at)
	_, comments := source.StartingIn(s.Comments, Span{End: at})
	if block == None || s.inCode(at) || comments > 0 && at < s.Comments[comments-1].End {
		return false
	}
	before := s.Text[max(s.Lines.At(at).Start, at-maxLabel):at]
	inBraces := strings.Count(before, "{") > strings.Count(before, "}")
	inCodeSpan := strings.Count(before, "`")%2 == 1
	return s.Blocks[block].Kind == Script || inBraces && !inCodeSpan
}

// addModule records a match that was found from an offset on.
func (s *scanner) addModule(offset int, found []int) {
	name := Span{Start: offset + found[2], End: offset + found[3]}
	whole := Span{Start: offset + found[0], End: offset + found[1]}
	link := Link{Span: whole, Text: name, Destination: name, Kind: ModuleLink, Embed: true}
	if source.IsMedia(SplitDestination(name.Of(s.Text), ModuleLink).Path) {
		s.addDirective(link)
	} else if len(s.Modules) < maxLinks {
		link.Block = int32(s.BlockAt(link.Start))
		s.Modules = append(s.Modules, link)
	}
}
