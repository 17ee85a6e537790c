package resolve

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// maxCompared is how many candidates are looked at for one suggestion.
const maxCompared = 256

// guessKey asks which file a link to a missing one meant.
type guessKey struct {
	flavor.Lookup
	byAlias bool // whether the aliases of notes count, which takes a pass over all of them
}

// guess is the answer to a guessKey.
type guess struct {
	file string // empty if there is no candidate
	// alias, if not empty, is a name that would win over file, if a note had it as an alias.
	alias string
}

// suggestPath returns what a link to a missing file probably meant, or "".
func (c *check) suggestPath(ctx context.Context, lookup flavor.Lookup) string {
	s, profile := c.snapshot, c.from.Profile
	// The look-up becomes a key, which must not keep the document's text alive.
	lookup.Path, lookup.Query = strings.Clone(lookup.Path), strings.Clone(lookup.Query)
	// An error here is the end of the context, which the caller sees for itself.
	best, _ := s.guesses.Get(guessKey{lookup, false}, func() (guess, error) {
		candidates, alias, err := s.candidates(ctx, profile, lookup)
		return guess{nearest(lookup.FromFolder(), candidates), alias}, err
	})
	if best.alias != "" && !c.assumptions.assumesNoAlias(best.alias) {
		best, _ = s.guesses.Get(guessKey{lookup, true}, func() (guess, error) {
			notes, err := s.notesCalled(ctx, best.alias)
			return guess{file: cmp.Or(nearest(lookup.FromFolder(), notes), best.file)}, err
		})
	}
	if best.file == "" {
		return ""
	}
	entry, err := s.files.Stat(best.file)
	if err != nil {
		return ""
	}
	return profile.Paths.Spell(lookup, entry, flavor.AsWritten)
}

// WithSlashes returns a link that was written with Windows' separators as it
// should be, if it then reaches a file.
func (s *Snapshot) WithSlashes(ctx context.Context, from *Document, link *Link) (*Link, bool) {
	parts := link.Parts()
	if !strings.Contains(parts.Path, `\`) && !strings.Contains(link.Path, `\`) {
		return nil, false
	}
	parts.Path = strings.NewReplacer(`\\`, "/", `\`, "/", "%5C", "/", "%5c", "/").Replace(parts.Path)
	mended := link.With(parts)
	landing, err := s.Locate(ctx, from, from.Lookup(mended))
	isLocal := !scan.IsExternal(parts.Path) && !scan.HasDrive(parts.Path)
	return mended, isLocal && err == nil && !landing.Fallback && !landing.Ambiguous
}

// OtherCases returns the paths that a link misses only by letter case. A look-up
// by name ignores case, and so has none.
func (s *Snapshot) OtherCases(profile *flavor.Profile, lookup flavor.Lookup) []string {
	if profile.Paths.ByName(lookup.Kind) {
		return nil
	}
	return s.files.Spellings(lookup.FromFolder())
}

// candidates returns the files that a link to a missing one may mean. It tries, in
// this order: another letter case, another folder, and a similar name. An alias
// comes before the last of those, and is left to the caller; see guess.alias.
func (s *Snapshot) candidates(
	ctx context.Context, profile *flavor.Profile, lookup flavor.Lookup,
) (files []string, alias string, err error) {
	if found := s.OtherCases(profile, lookup); len(found) > 0 {
		return found, "", nil
	}
	names, err := s.files.Names(ctx)
	if err != nil {
		return nil, "", err
	}
	base := path.Base(lookup.Path)
	if source.IsFolderPage(base) {
		base = path.Base(path.Dir(lookup.FromFolder())) + "/" + base
	}
	for _, tail := range flavor.NoteFiles(base) {
		if found := names.EndingWith(tail).Paths; len(found) > 0 {
			return found, "", nil
		}
	}
	if source.IsFolderPage(base) {
		return nil, "", nil
	}
	if profile.Paths.ByName(lookup.Kind) || profile.Syntax.Has(scan.Wikilinks) && path.Ext(base) == "" {
		alias = strings.TrimSuffix(lookup.Name(), ".md")
	}
	return names.Similar(base), alias, nil
}

// nearest returns the candidate whose path has the most folders in common with want:
// first counted from the end, and then from the start. A tie goes to the shorter.
// It returns "" if there is no candidate.
func nearest(want string, candidates []string) string {
	if len(candidates) == 0 {
		return ""
	}
	steps := strings.Split(path.Dir(want), "/")
	shared := func(name string) (tail, head int) {
		other := strings.Split(path.Dir(name), "/")
		n := min(len(steps), len(other))
		for tail < n && steps[len(steps)-1-tail] == other[len(other)-1-tail] {
			tail++
		}
		for head < n && steps[head] == other[head] {
			head++
		}
		return tail, head
	}
	return slices.MaxFunc(candidates[:min(len(candidates), maxCompared)], func(a, b string) int {
		tailA, headA := shared(a)
		tailB, headB := shared(b)
		return cmp.Or(tailA-tailB, headA-headB, len(b)-len(a))
	})
}
