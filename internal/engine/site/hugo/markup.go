package hugo

import (
	"cmp"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

// readMarkup reads how Markdown is parsed, and which ids and hooks it gets.
func (r *rules) readMarkup() {
	s := r.site
	goldmark := r.config.Get("markup", "goldmark")
	r.linkHook = r.readHook("render-link.html", goldmark.Get("renderHooks", "link"))
	r.imageHook = r.readHook("render-image.html", goldmark.Get("renderHooks", "image"))
	parser := goldmark.Get("parser")
	s.Profile.Slugs = slug.Hugo{
		IDType:       cmp.Or(parser.Get("autoIDType"), parser.Get("autoHeadingIDType")).String(),
		Terms:        parser.Get("autoDefinitionTermID").Bool(false),
		OnlyExplicit: !parser.Get("autoHeadingID").Bool(true),
		NoAttributes: !parser.Get("attribute", "title").Bool(true),
	}.Rule()
	s.Profile.Syntax = r.syntax(goldmark)
	s.MayAddAnchors(r.hasShortcodeWithIDs)
	r.noteUnknownIDs()
	const reason = "The shortcode's template may put another site's address before it"
	s.Gaps = append(s.Gaps, &site.Gap{Of: site.URLs, Reason: reason, ForName: r.mayLeadElsewhere})
}

func (r *rules) syntax(goldmark *data.Value) scan.Syntax {
	syntax := scan.HugoSyntax
	if !goldmark.Get("renderer", "unsafe").Bool(r.themeIsAbsent && r.merges("markup")) {
		syntax |= scan.NoRawHTML
	}
	if goldmark.Get("parser", "attribute", "block").Bool(false) {
		syntax |= scan.Attributes
	}
	if goldmark.Get("extensions", "passthrough", "enable").Bool(false) {
		syntax |= scan.Math
	}
	if !goldmark.Get("extensions", "definitionList").Bool(true) {
		syntax &^= scan.DefinitionLists
	}
	typographer := goldmark.Get("extensions", "typographer")
	if !typographer.Bool(true) || typographer.Get("disable").Bool(false) || typographer.Get("enDash").String() == "--" {
		syntax &^= scan.SmartDashes
	}
	return syntax
}

var lineID = memo.Regexp(`-\d+$`)

// noteUnknownIDs names the settings and the hook that make ids which the files do not show.
func (r *rules) noteUnknownIDs() {
	s := r.site
	markup := r.config.Get("markup")
	if handler := markup.Get("defaultMarkdownHandler"); handler != nil && !strings.EqualFold(handler.Text, "goldmark") {
		s.NotUnderstood("markup.defaultMarkdownHandler", site.Anchors)
	}
	if text, ok := r.hookTemplate("render-heading.html"); ok && !site.ContainsAny(text, ".Anchor", "partial") {
		s.NotUnderstood("render-heading.html", site.Anchors)
	}
	if markup.Get("goldmark", "extensions", "footnote", "enableAutoIDPrefix").Bool(false) {
		isFootnote := func(_ *scan.Index, id string) bool { return site.ContainsAny(id, "fn:", "fnref") }
		s.PartlyUnderstood("markup.goldmark.extensions.footnote", site.Gap{Of: site.Anchors, ForName: isFootnote})
	}
	everywhere := markup.Get("highlight", "anchorLineNos").Bool(false)
	isLineOfCode := func(page *scan.Index, id string) bool {
		return lineID().MatchString(id) && (everywhere || site.ContainsAny(page.Text, "anchorLineNos", "anchorlinenos"))
	}
	s.Gaps = append(s.Gaps, &site.Gap{Of: site.Anchors, Reason: site.AddsAnchors, ForName: isLineOfCode})
}
