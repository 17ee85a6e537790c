package resolve

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// mayBeText reports whether double brackets that name no note may be no link at all, as in
// [[:digit:]]. They may in a Git repository that has no vault and no wikilink that resolves,
// unless they give a note's name with the wrong folder.
func (c *check) mayBeText(ctx context.Context) bool {
	files := c.snapshot.files
	if c.link.Kind != scan.WikiLink || c.from.IsView() || !flavors[c.from.Flavor].findsAllSites {
		return false
	}
	if !files.InRepository() || files.InVault(path.Dir(c.from.Path)) {
		return false
	}
	names, err := files.Names(ctx)
	hasNamesake := err == nil && len(names.EndingWith(path.Base(c.link.Path)+".md").Paths) > 0
	return !hasNamesake && (c.assumptions.assumesNoWikilinks() || !c.snapshot.UsesWikilinks(ctx))
}

// UsesWikilinks reports whether any wikilink in the tree leads to a file.
func (s *Snapshot) UsesWikilinks(ctx context.Context) bool {
	uses, _ := s.usesWikilinks.Get(func() (bool, error) {
		example, stale, err := s.wikilinkUser.get(s, func() (string, error) { return s.findWikilinkUser(ctx) })
		if example != "" && slices.Contains(stale, example) {
			example, err = s.findWikilinkUser(ctx)
		}
		hasWikilink := func(name string) bool { return s.hasWikilink(ctx, name) }
		return example != "" || slices.ContainsFunc(stale, hasWikilink), err
	})
	return uses
}

// findWikilinkUser returns the first file that has a wikilink which leads to a file, or "".
func (s *Snapshot) findWikilinkUser(ctx context.Context) (string, error) {
	names, err := s.files.Names(ctx)
	if err != nil {
		return "", err
	}
	for _, name := range names.Paths {
		if s.hasWikilink(ctx, name) || ctx.Err() != nil {
			return name, ctx.Err()
		}
	}
	return "", nil
}

func (s *Snapshot) hasWikilink(ctx context.Context, name string) (found bool) {
	entry := tree.Entry{Path: name, Real: name}
	if known, _ := s.summaries.Peek(name); known != nil && !known.hasDoubleBrackets || !entry.IsMarkdown() {
		return false
	}
	file, _, err := s.files.BorrowUnguarded(name)
	if err != nil || !strings.Contains(file.Text, "[[") || s.IsIgnored(name, false) {
		return false
	}
	// A file that cannot be parsed is reported when it is checked.
	_ = s.parseBriefly(ctx, file, documentKey{real: name, at: name}, func(doc *Document) error {
		for _, link := range doc.Links(doc.Whole()) {
			if link.Kind == scan.WikiLink && link.Path != "" && !found {
				_, err := s.Locate(ctx, doc, doc.Lookup(&link))
				found = err == nil
			}
		}
		return nil
	})
	return found
}
