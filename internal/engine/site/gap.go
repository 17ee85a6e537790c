package site

import (
	"slices"

	"github.com/mdpluck/mdpluck/internal/scan"
)

// Gap is something about a site that only a build could tell, such as the anchors
// that a plugin adds. A link that fails inside a gap is not an error.
type Gap struct {
	Of Aspect
	// Reason tells the user why such a link is unchecked.
	Reason string
	// OnPage reports whether the gap applies to a page. It is asked about each file
	// that the page is made of, and one yes is enough. Nil means every page.
	OnPage func(*scan.Index) bool
	// ForName reports whether the gap applies to one anchor, label or path on a page.
	// Nil means every name.
	ForName func(page *scan.Index, name string) bool
	// ForFile is like ForName, for a gap that knows pages by their path.
	ForFile func(page, name string) bool
}

// Aspect is the kind of thing that a gap leaves unknown.
type Aspect uint8

const (
	// Anchors means that a page may have anchors that its files do not show.
	Anchors Aspect = iota
	// Labels means that a reference link may work although its label has no definition.
	Labels
	// Wikilinks means that a wikilink may be a link, where it would otherwise be text.
	Wikilinks
	// URLs means that a link which reaches nothing in the site's table may still work.
	// A relative link to a Markdown file that does not exist stays an error.
	URLs
	// Includes means that an include may work although its file or part is not found.
	Includes
)

// AddsAnchors is the usual reason of a gap in Anchors.
const AddsAnchors = "Its anchor is not in the files, and a build adds some to that page"

// NotUnderstood notes a setting that bears on some aspects, and whose value is computed
// or unknown. What depends on it is then unchecked rather than wrong, and never fixed.
// The setting is named as the config has it, such as "markdown.anchor.slugify".
func (s *Site) NotUnderstood(setting string, aspects ...Aspect) {
	if slices.Contains(s.Unread, setting) {
		return
	}
	s.Unread = append(s.Unread, setting)
	for _, aspect := range aspects {
		s.Gaps = append(s.Gaps, &Gap{Of: aspect, Reason: dependsOn(setting)})
	}
}

// PartlyUnderstood is like [Site.NotUnderstood] for a setting that bears only on the
// links inside a gap. The gap need not have a reason.
func (s *Site) PartlyUnderstood(setting string, gap Gap) {
	s.NotUnderstood(setting)
	gap.Reason = dependsOn(setting)
	s.Gaps = append(s.Gaps, &gap)
}

func dependsOn(setting string) string {
	return "It depends on the site's setting " + setting + ", which is not understood"
}

// MayAddAnchors notes that a build may add anchors to the pages that pass a test.
func (s *Site) MayAddAnchors(onPage func(*scan.Index) bool) {
	s.Gaps = append(s.Gaps, &Gap{Of: Anchors, Reason: AddsAnchors, OnPage: onPage})
}

// MayDefineLabels notes that a plugin may make links of labels that have no definition.
func (s *Site) MayDefineLabels() {
	s.Gaps = append(s.Gaps, &Gap{Of: Labels, Reason: "Its label has no definition, and a plugin may know it"})
}
