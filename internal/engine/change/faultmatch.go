package change

import (
	"context"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
)

// fault is a faulty link of either state, with what it is known by in the other. Its paths are
// present ones, and are empty for a file that is gone.
type fault struct {
	*resolve.Citation
	file string
	// words are those of its paragraph.
	words string
	// place is what it points at, however that is spelt.
	place string
	// hasMoved and targetMoved tell of an earlier fault's files.
	hasMoved, targetMoved bool

	matched bool
}

// describeFaults describes the citations of one state. pathNow gives their files' present paths.
func describeFaults(ctx context.Context, citations []*resolve.Citation, pathNow func(string) string) []*fault {
	faults := make([]*fault, len(citations))
	var words paragraphWords
	for i, c := range citations {
		f := &fault{Citation: c, file: pathNow(c.From.Path), words: words.around(c.From, &c.Link)}
		f.hasMoved = f.file != c.From.Path
		if target := c.Verdict.Target.Real; target != "" {
			f.place = pathNow(target)
			f.targetMoved = f.place != target && f.place != ""
		} else {
			f.place = missingPlace(ctx, c.From, &c.Link)
		}
		f.place += "#" + c.Link.Fragment
		faults[i] = f
	}
	return faults
}

// missingPlace returns the path or the URL at which a link to a missing file points.
func missingPlace(ctx context.Context, from *resolve.Document, link *resolve.Link) string {
	if link.IsOwnAddress {
		return link.Path
	}
	lookup := from.Lookup(link)
	if from.Site != nil && looksLikeURL(link) {
		lookup.Dir = folderOfURL(ctx, from)
	}
	return lookup.FromFolder()
}

// likeness is what two faults must have in common to be the same one.
type likeness struct {
	keyOf func(*fault) faultKey
	// onlyIf, if not nil, chooses the earlier faults that can be recognised so.
	onlyIf func(*fault) bool
}

type faultKey struct {
	file, context, destination string
}

// The ways to recognise a fault, surest first. The order decides which of several links to one
// missing target is the new one.
var (
	withinFile = []likeness{
		{keyOf: func(f *fault) faultKey { return faultKey{f.file, f.words, f.Link.Written} }},
		{keyOf: func(f *fault) faultKey { return faultKey{f.file, f.words, f.place} }},
		// After several moves, of which only some mended the link, it points at another place.
		{
			keyOf:  func(f *fault) faultKey { return faultKey{f.file, f.words, path.Base(f.Link.Written)} },
			onlyIf: func(f *fault) bool { return f.hasMoved },
		},
		{
			keyOf:  func(f *fault) faultKey { return faultKey{f.file, f.words, f.Link.Fragment} },
			onlyIf: func(f *fault) bool { return f.targetMoved },
		},
		{keyOf: func(f *fault) faultKey { return faultKey{f.file, f.Link.Label, f.Link.Written} }},
		{keyOf: func(f *fault) faultKey { return faultKey{f.file, "", f.Link.Written} }},
		{keyOf: func(f *fault) faultKey { return faultKey{f.file, "", f.place} }},
	}
	acrossFiles = []likeness{
		{keyOf: func(f *fault) faultKey { return faultKey{"", f.words, f.Link.Written} }},
		{keyOf: func(f *fault) faultKey { return faultKey{"", f.Link.Label, f.Link.Written} }},
		{keyOf: func(f *fault) faultKey { return faultKey{"", f.Link.Label, f.place} }},
	}
)

// matchFaults pairs present faults with earlier ones that were at least as grave. It reports
// whether every present one now has a match.
func matchFaults(present, earlier []*fault, likenesses []likeness) bool {
	for _, like := range likenesses {
		var free [maxGravity + 1]map[faultKey][]*fault
		for gravity := range free {
			free[gravity] = map[faultKey][]*fault{}
		}
		for _, f := range earlier {
			if !f.matched && (like.onlyIf == nil || like.onlyIf(f)) {
				key, alike := like.keyOf(f), free[f.gravity()]
				alike[key] = append(alike[key], f)
			}
		}
		for _, f := range present {
			for _, alike := range free[f.gravity():] {
				if key := like.keyOf(f); !f.matched && len(alike[key]) > 0 {
					f.matched = true
					alike[key][0].matched = true
					alike[key] = alike[key][1:]
				}
			}
		}
	}
	return !slices.ContainsFunc(present, func(f *fault) bool { return !f.matched })
}

const maxGravity = 2

// gravity ranks a fault, so that one which has grown worse counts as new.
func (f *fault) gravity() (gravity int) {
	if f.Verdict.Status == resolve.Error {
		gravity++
	}
	if !f.Verdict.Resolved {
		gravity++
	}
	return gravity
}
