package resolve

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// assumptions lets Skim judge a file's links without opening their targets. A link
// to an anchor in another swept file is assumed to be valid, and a search of all files
// is assumed to find nothing. Once every file has its summary, the assumptions are
// looked up there.
type assumptions struct {
	candidates map[string]*skimmedFile // about which something may be assumed
	// own is the file's document, while its links are judged. Nothing need be assumed about it.
	own *Document
	// found has each assumption, with whether it proved true.
	found map[assumption]*bool
	// noAliases has the names that no note was assumed to have as an alias.
	noAliases []string
	// noWikilinks is set if it was assumed that no wikilink in the tree resolves.
	noWikilinks bool
	// answered is set once they have been looked up. Only the true ones then hold.
	answered bool
}

// assumption is that a file has an anchor.
type assumption struct {
	target   *skimmedFile
	fragment string
	kind     scan.LinkKind
}

// assumes reports whether a link's fragment may be taken to be in the file that it leads to.
func (a *assumptions) assumes(from *Document, link *Link, target tree.Entry) bool {
	key := assumption{a.candidates[target.Path], link.Fragment, link.Kind}
	if key.target == nil || WrittenType(link.Fragment) == Lines {
		return false
	}
	// A summary has a file's anchors as seen from its own site, or from none.
	if (from.Site == nil) != (key.target.key.site == nil) {
		return false
	}
	found := a.found[key]
	if a.answered {
		return found != nil && *found
	}
	if found == nil {
		if a.found == nil {
			a.found = map[assumption]*bool{}
		}
		key.fragment = strings.Clone(key.fragment)
		a.found[key] = new(bool)
	}
	return true
}

// assumesNoWikilinks puts off the search for a wikilink that resolves, until the summaries
// tell which files to read. The assumptions may be nil.
func (a *assumptions) assumesNoWikilinks() bool {
	if a == nil || a.answered {
		return false
	}
	a.noWikilinks = true
	return true
}

// assumesNoAlias is like assumesNoWikilinks, for the search for a note with an alias.
func (a *assumptions) assumesNoAlias(name string) bool {
	if a == nil || a.answered {
		return false
	}
	a.noAliases = append(a.noAliases, name)
	return true
}

// wereWrong reports whether any of the assumptions is false. answerAssumptions must have run.
func (a *assumptions) wereWrong(ctx context.Context, s *Snapshot) bool {
	for _, found := range a.found {
		if !*found {
			return true
		}
	}
	isAlias := func(name string) bool {
		notes, _ := s.notesCalled(ctx, name) // The caller sees the end of ctx.
		return len(notes) > 0
	}
	return a.noWikilinks && s.UsesWikilinks(ctx) || slices.ContainsFunc(a.noAliases, isAlias)
}

// answerAssumptions goes target by target, so that each core holds only one table
// of anchors at a time.
func (k *skimmer) answerAssumptions(ctx context.Context) error {
	type question struct {
		assumption
		found *bool
	}
	questions := map[*skimmedFile][]question{}
	for i := range k.files {
		for key, found := range k.files[i].found {
			questions[key.target] = append(questions[key.target], question{key, found})
		}
	}
	return parallel.Each(ctx, len(k.files), func(i int) error {
		target := &k.files[i]
		if len(questions[target]) == 0 {
			return nil
		}
		table, rule, err := k.anchorsOf(ctx, target.Entry)
		if err != nil {
			return nil // The assumptions stay false, and the second check says why.
		}
		for _, q := range questions[target] {
			if _, *q.found = rule.Find(table, q.fragment, q.kind); !*q.found {
				// A second check will open the target. If that is now, its own second check can share it.
				_, _ = k.Markdown(ctx, target.Entry, tree.Unguarded)
			}
		}
		return nil
	})
}
