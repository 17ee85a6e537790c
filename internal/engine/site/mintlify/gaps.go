package mintlify

import (
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

// addGaps notes the anchors that only the hosted site could tell.
func (r *rules) addGaps() {
	s := r.site
	s.MayAddAnchors(isFilledIn)
	s.MayAddAnchors(r.importsCodeWithIDs)
	s.Gaps = append(s.Gaps, &site.Gap{
		Of:      site.Anchors,
		Reason:  "It names a plain step or a heading below level 4, which Mintlify may not give an id",
		ForName: namesDoubtfulAnchor,
	})
}

var (
	apiKey     = memo.Regexp(`(?m)^(?:openapi|openapi-schema|asyncapi|api):`)
	computedID = site.NewSearch(`\b(?:id|title|label|name|body|query)=\{|(?m)^[ \t]*#+ [^\n\x60]*\{[A-Za-z]`, "{")
)

// isFilledIn reports whether a page describes an API or computes an id.
func isFilledIn(page *scan.Index) bool {
	return apiKey().MatchString(page.FrontMatter.Of(page.Text)) || len(computedID.OutsideCode(page)) > 0
}

// importsCodeWithIDs reports whether a page imports a component that may make an id.
func (r *rules) importsCodeWithIDs(page *scan.Index) bool {
	return slices.ContainsFunc(page.Modules, func(module scan.Link) bool {
		name := module.Destination.Of(page.Text)
		return !path.IsAbs(name) || r.site.Mentions(path.Join(r.root, name), idSigns...)
	})
}

// idSigns are what code holds that sets an id, or uses an element that gets one.
var idSigns = []string{
	"id=", "hash", "<h2", "<h3", "<h4", "<Heading", "Field", "<Accordion", "<Tab ", "<Step", "<Update",
}

func namesDoubtfulAnchor(page *scan.Index, fragment string) bool {
	isNamed := func(a scan.Anchor) bool {
		return (a.Kind == scan.StepAnchor || a.Level > slug.MintlifyLevels) && slug.OfMintlify(a.Text) == fragment
	}
	return slices.ContainsFunc(page.Anchors, isNamed) || slices.ContainsFunc(page.Extras, isNamed)
}
