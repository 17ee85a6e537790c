package slug

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
)

// Astro has the settings on which the ids of Astro and Starlight depend. They are
// GitHub's slugs. The zero value is the default of Astro 7.
type Astro struct {
	// TrimsDash drops one "-" from the end of a slug, as Astro did before version 6.
	TrimsDash bool
	// Attributes reads {#id}.
	Attributes bool
}

// Rule returns the rule for those settings.
func (a Astro) Rule() *Rule {
	base := Rule{Footnotes: []string{"user-content-fn-", "user-content-fnref-"}, PerFile: true}
	if a.Attributes {
		base.Braces = func(list string, _ bool) bool { return scan.AttributeID(list) != "" }
	}
	rule := numbered{slugify: Of}.rule(base)
	if untrimmed := rule.IDs; a.TrimsDash {
		rule.IDs = func(anchors []scan.Anchor) []string {
			ids := untrimmed(anchors)
			for i, id := range ids {
				ids[i] = strings.TrimSuffix(id, "-")
			}
			return ids
		}
	}
	return rule
}
