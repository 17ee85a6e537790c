package anchor

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

// Packed is enough of a document's anchors to tell whether a fragment finds one. It
// is small, and shares no memory with the document.
type Packed struct {
	names string
	marks []mark
}

// mark is an anchor, with the lengths of its strings.
type mark struct {
	name, text, id, above int32
	level                 uint8
	kind                  scan.AnchorKind
}

// sameAsName is the length of a text that is not stored again.
const sameAsName = -1

// Pack copies what look-ups compare, and none of the positions.
func Pack(anchors []scan.Anchor) Packed {
	marks, parts := make([]mark, len(anchors)), make([]string, 0, 3*len(anchors))
	for i := range anchors {
		a := &anchors[i]
		marks[i], parts = mark{int32(len(a.Name)), sameAsName, int32(len(a.ID)), a.Above, a.Level, a.Kind}, append(parts, a.Name, a.ID)
		if a.Text != a.Name {
			marks[i].text, parts = int32(len(a.Text)), append(parts, a.Text)
		}
	}
	return Packed{strings.Join(parts, ""), marks}
}

// Table returns a new table of the anchors, whose spans are all empty.
func (p Packed) Table(rule *slug.Rule) *Table {
	take := func(length int32) (part string) {
		part, p.names = p.names[:length], p.names[length:]
		return part
	}
	anchors := make([]scan.Anchor, len(p.marks))
	for i, m := range p.marks {
		a := &anchors[i]
		a.Name, a.ID, a.Above, a.Level, a.Kind = take(m.name), take(m.id), m.above, m.level, m.kind
		if a.Text = a.Name; m.text != sameAsName {
			a.Text = take(m.text)
		}
	}
	return newTable(anchors, rule)
}
