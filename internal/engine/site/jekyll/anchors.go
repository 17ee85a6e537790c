package jekyll

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
)

// themeIDs are the ids that the layouts of common themes have.
var themeIDs = []string{"content", "main", "main-content", "main_content", "header", "footer", "page-title", "site-nav"}

// plainTags are the tags of Liquid, Jekyll and common plugins that add no anchors of their own.
var plainTags = strings.Fields(`assign break capture case comment continue cycle decrement else elsif for highlight if
	increment link post_url raw unless when avatar gist seo feed_meta last_modified_at youtube twitter`)

var (
	elementID = memo.Regexp(`(?:\sid|<a\s[^<>]*?name)\s*=\s*["']([^"'{]+)["']`)
	// filledID matches an id that Liquid fills in.
	filledID = memo.Regexp(`(?:\sid\s*=\s*["']|\{: *#)[^"'\n]*\{\{`)
	// parameter matches the value that an include is given: a string, or a variable.
	parameter = memo.Regexp(`=\s*(?:"([^"]*)"|'([^']*)'|(\w))`)
)

// readAnchorGaps notes the anchors that a page has apart from those in its Markdown.
func (r *rules) readAnchorGaps() {
	s := r.site
	layoutIDs := sync.OnceValue(r.readLayoutIDs)
	isTop := s.Profile.Anchors.IsTop
	s.Profile.Anchors.IsTop = func(fragment string) bool { return isTop(fragment) || layoutIDs()[fragment] }

	s.MayAddAnchors(makesAnyAnchor)
	s.Gaps = append(s.Gaps,
		&site.Gap{Of: site.Labels, Reason: "Its label has no definition, and Liquid may make one", OnPage: makesLabels},
		&site.Gap{Of: site.Anchors, Reason: site.AddsAnchors, ForName: r.mayMake},
		&site.Gap{Of: site.Anchors, Reason: site.AddsAnchors, OnPage: hasFilledAnchor, ForName: fitsLiquid},
		&site.Gap{Of: site.Anchors, Reason: "Its anchor may be in the text around its file", ForFile: r.isFramed},
	)
}

// readLayoutIDs returns the ids in the site's layouts, and in the templates that those include.
func (r *rules) readLayoutIDs() map[string]bool {
	ids, seen := map[string]bool{}, map[string]bool{}
	pending, _ := r.site.Files.Below(context.Background(), r.layouts)
	for ; len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		if seen[name] || source.IsMarkdown(name) {
			continue
		}
		seen[name] = true
		text, _ := r.site.Text(name)
		for _, match := range elementID().FindAllStringSubmatch(text, -1) {
			ids[match[1]] = true
		}
		for code := range scan.FindLiquid(text) {
			if words := strings.Fields(code.Target.Of(text)); scan.IsIncludeTag(code.Name) && len(words) > 0 {
				pending = append(pending, path.Join(r.includes, words[0]))
			}
		}
	}
	return ids
}

// isFramed reports whether a file is shown together with text that it does not name: it has
// no page of its own, or its layout makes ids in a loop.
func (r *rules) isFramed(page, _ string) bool {
	f := r.load(page)
	if f.role == partial && f.collection == "" || f.role == document && !r.isOutput(f.collection) {
		return true
	}
	layout, _ := r.site.Text(path.Join(r.layouts, r.setting(f, "layout").String()+".html"))
	_, loop, _ := strings.Cut(strings.ReplaceAll(layout, "{%- ", "{% "), "{% for ")
	return filledID().MatchString(loop)
}

// mayMake reports whether the theme or kramdown may give a page an anchor that the scanner does not see.
func (r *rules) mayMake(page *scan.Index, name string) bool {
	if r.hasTheme && slices.Contains(themeIDs, name) {
		return true
	}
	if strings.HasPrefix(name, "markdown-toc") && strings.Contains(page.Text, "toc}") {
		return true
	}
	if !strings.Contains(page.Text, "markdown=") && !r.parsesBlockHTML(page.Text) {
		return false
	}
	// Inside HTML a heading gets its id by kramdown's own rule, and indented HTML is no code.
	for line := range strings.Lines(page.Text) {
		title, isHeading := strings.CutPrefix(strings.TrimSpace(line), "#")
		id := slug.OfNativeKramdown(title)
		if isHeading && (name == id || strings.TrimRight(name, "0123456789") == id+"-") {
			return true
		}
	}
	return site.ContainsAny(page.Text, `id="`+name+`"`, `name="`+name+`"`)
}

func isFilled(a scan.Anchor) bool { return site.ContainsAny(a.Name, "{{", "{%") }

func hasFilledAnchor(file *scan.Index) bool {
	return slices.ContainsFunc(file.Anchors, isFilled) || len(file.Shortcodes) > 0 && filledID().MatchString(file.Text)
}

// makesLabels reports whether a file has an output in the label of a link definition.
func makesLabels(file *scan.Index) bool {
	const longestLabel = 200
	return slices.ContainsFunc(file.Shortcodes, func(code scan.Shortcode) bool {
		line, _, _ := source.CutLine(file.Text[code.End:min(len(file.Text), code.End+longestLabel)])
		_, afterLabel, _ := strings.Cut(line, "]")
		return code.Name == "" && strings.HasPrefix(afterLabel, ":")
	})
}

// makesAnyAnchor reports whether a file has Liquid that may make an anchor of any name: a tag
// of some plugin, the text of other files, or an id in a file that has variables of its own.
func makesAnyAnchor(file *scan.Index) bool {
	hasOwnVariable := false
	for _, code := range file.Shortcodes {
		switch name := strings.TrimPrefix(code.Name, "end"); {
		case name == "":
			output := code.Target.Of(file.Text)
			isOthersText := strings.HasSuffix(output, "content") || strings.Contains(output, "markdownify")
			if isOthersText && !strings.HasPrefix(output, "include.") {
				return true
			}
			object, _, _ := strings.Cut(output, ".")
			hasOwnVariable = hasOwnVariable || !slices.Contains([]string{"site", "page", "include"}, object)
		case !scan.IsIncludeTag(name) && !slices.Contains(plainTags, name):
			return true
		}
	}
	return hasOwnVariable && hasFilledAnchor(file)
}

// fitsLiquid reports whether a name may come of one of a page's anchors that hold Liquid,
// or of a value that the page passes to an include.
func fitsLiquid(page *scan.Index, name string) bool {
	letters := slugify(name)
	fits := func(a scan.Anchor) bool { return isFilled(a) && fitsTemplate(a.Title(), letters) }
	if slices.ContainsFunc(page.Anchors, fits) || filledID().MatchString(page.Text) {
		return true
	}
	for _, code := range page.Shortcodes {
		if !scan.IsIncludeTag(code.Name) {
			continue
		}
		for _, match := range parameter().FindAllStringSubmatch(code.Target.Of(page.Text), -1) {
			isVariable := match[3] != ""
			if part := slugify(match[1] + match[2]); isVariable || part != "" && strings.Contains(letters, part) {
				return true
			}
		}
	}
	return false
}

// fitsTemplate reports whether a slug has each word that stands outside the Liquid of a heading or an id.
func fitsTemplate(template, letters string) bool {
	fixed, end := "", 0
	for code := range scan.FindLiquid(template) {
		fixed += template[end:code.Start] + " "
		end = code.End
	}
	if strings.ContainsAny(fixed+template[end:], "<[&") { // Markup has words that the id lacks.
		return true
	}
	letters = strings.ReplaceAll(letters, "-", "")
	for word := range strings.SplitSeq(slugify(fixed+template[end:]), "-") {
		if !strings.Contains(letters, word) {
			return false
		}
	}
	return true
}
