package change

import (
	"context"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// aim is what a link should cite. It knows a part of a file by its lines, since
// editing destinations shifts bytes and never lines.
type aim struct {
	// via is where the link's path leads: the file, a symlink to it, its folder, or a
	// page that includes it.
	via string
	// file is the real path of the cited file, or "" if the link leads to none.
	file        string
	kind        resolve.AnchorType
	first, last int

	isFolder bool
	// fileOnly is set for a link whose anchor was never found.
	fileOnly bool
	// warning and fallback are flaws that the link had, and so may keep.
	warning  resolve.Code
	fallback bool
	// searched is set if the link gave only the end of a path. One that gave all of it still should.
	searched bool
	// aside is the remark that ends the link's fragment.
	aside string
	// route is the style of the link, if it is a likely route.
	route flavor.Route

	// readers and manner are set by onSite. The link should keep both.
	readers readers
	manner  flavor.Manner
}

func aimOf(v *resolve.Verdict) aim {
	a := aim{
		via:      v.Landing.Path,
		file:     v.Target.Real,
		kind:     v.Target.Type,
		isFolder: v.Target.Entry.Type.IsDir(),
		fileOnly: !v.Resolved,
		warning:  v.Code,
		fallback: v.Landing.Fallback,
		searched: v.Landing.Searched,
		aside:    v.Aside,
		route:    v.Landing.Route,
	}
	if a.kind != resolve.WholeFile {
		a.first, a.last = v.Target.Lines()
	}
	return a
}

// onSite returns the aim for a link that is to stand on a page of a site. The citation
// is the link as it was, in the snapshot s.
func (a aim) onSite(ctx context.Context, s *resolve.Snapshot, was *resolve.Citation) aim {
	a.readers, a.manner = readersOf(ctx, s, was.From, &was.Link, &was.Verdict)
	return a
}

// lostReaders returns those who could follow the link, and cannot follow this spelling.
func (a aim) lostReaders(
	ctx context.Context, s *resolve.Snapshot, from *resolve.Document, link *resolve.Link, v *resolve.Verdict,
) readers {
	if a.readers == 0 {
		return 0
	}
	kept, _ := readersOf(ctx, s, from, link, v)
	return a.readers &^ kept
}

// after returns the aim once some files have been moved.
func (a aim) after(moves *tree.Moves) aim {
	a.via, a.file = moves.After(a.via), moves.After(a.file)
	a.route.Base = moves.After(a.route.Base)
	return a
}

// isCited reports whether a verdict has found what is aimed at, with a warning or without.
func (a aim) isCited(v *resolve.Verdict) bool {
	got := aimOf(v)
	if a.isFolder { // It may have gained a README.
		got.file = v.Landing.Real
	}
	isSamePart := v.Resolved && got.kind == a.kind && got.first == a.first && got.last == a.last
	return got.file == a.file && (a.fileOnly || isSamePart)
}

// isMet is like isCited, and allows no new flaw.
func (a aim) isMet(v *resolve.Verdict) bool {
	hasNewFallback := v.Landing.Fallback && !a.fallback || v.Landing.Searched && !a.searched
	hasNewWarning := !a.fileOnly && v.Code != "" && v.Code != a.warning
	return a.isCited(v) && !hasNewFallback && !hasNewWarning && a.route.Allows(v.Landing.Route)
}

func (a aim) String() string {
	if a.first == 0 {
		return "at " + a.file
	}
	return fmt.Sprintf("at lines %d-%d of %s", a.first, a.last, a.file)
}
