package anchor

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
)

// Packed is a compact copy of a document's anchors, which is enough to tell whether
// a fragment matches one. It does not keep the document's text alive.
type Packed struct {
	joined  string // the name, id and text of each anchor, in that order
	anchors []packedAnchor
}

// packedAnchor is an anchor whose strings are in Packed.joined.
type packedAnchor struct {
	nameLen, idLen, textLen int32
	above                   int32
	level                   uint8
	kind                    scan.AnchorKind
}

// sameAsName is the textLen of an anchor whose text equals its name, and is not stored again.
const sameAsName = -1

// Pack copies the parts of anchors that look-ups compare. It drops their positions.
func Pack(anchors []scan.Anchor) Packed {
	packed := make([]packedAnchor, len(anchors))
	size := 0
	for i := range anchors {
		a := &anchors[i]
		packed[i] = packedAnchor{
			nameLen: int32(len(a.Name)), idLen: int32(len(a.ID)), textLen: sameAsName,
			above: a.Above, level: a.Level, kind: a.Kind,
		}
		size += len(a.Name) + len(a.ID)
		if a.Text != a.Name {
			packed[i].textLen = int32(len(a.Text))
			size += len(a.Text)
		}
	}
	var joined strings.Builder
	joined.Grow(size)
	for i := range anchors {
		joined.WriteString(anchors[i].Name)
		joined.WriteString(anchors[i].ID)
		if packed[i].textLen != sameAsName {
			joined.WriteString(anchors[i].Text)
		}
	}
	return Packed{joined.String(), packed}
}

// Table returns a new table of the anchors, whose spans are all empty.
func (p Packed) Table(rule *slug.Rule) *Table {
	rest := p.joined
	take := func(length int32) (part string) {
		part, rest = rest[:length], rest[length:]
		return part
	}
	anchors := make([]scan.Anchor, len(p.anchors))
	for i, packed := range p.anchors {
		a := scan.Anchor{Above: packed.above, Level: packed.level, Kind: packed.kind}
		a.Name = take(packed.nameLen)
		a.ID = take(packed.idLen)
		a.Text = a.Name
		if packed.textLen != sameAsName {
			a.Text = take(packed.textLen)
		}
		anchors[i] = a
	}
	return newTable(anchors, rule)
}
