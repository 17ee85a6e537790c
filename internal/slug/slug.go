// Package slug makes the ids that renderers give to headings.
package slug

import (
	"strconv"

	"github.com/mdpluck/mdpluck/internal/scan"
)

// Rule gives the id of each anchor of a page, in order. It is empty for an
// anchor that the renderer makes no id for. Rules are compared by address.
type Rule struct {
	IDs func(anchors []scan.Anchor) []string
}

// numberer makes repeated slugs distinct. It maps each slug in use to its last
// suffix.
type numberer map[string]int

func (used numberer) next(base string) string {
	for slug := base; ; {
		if _, taken := used[slug]; !taken {
			used[slug] = 0
			return slug
		}
		used[base]++
		slug = base + "-" + strconv.Itoa(used[base])
	}
}
