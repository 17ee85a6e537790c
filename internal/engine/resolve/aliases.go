package resolve

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// aliasIndex maps each folded alias to the notes that have it.
type aliasIndex map[string][]string

// notesCalled returns the notes that have an alias, sorted.
func (s *Snapshot) notesCalled(ctx context.Context, alias string) ([]string, error) {
	index, stale, err := s.aliases.get(s, func() (aliasIndex, error) { return s.indexAliases(ctx) })
	if err != nil {
		return nil, err
	}
	alias = source.Fold(alias)
	found := index[alias][:min(len(index[alias]), maxCompared)]
	return slices.DeleteFunc(union(found, stale), func(name string) bool {
		return tree.IsPassedOver(name) || !slices.Contains(s.aliasesOf(name), alias)
	}), nil
}

func (s *Snapshot) indexAliases(ctx context.Context) (aliasIndex, error) {
	names, err := s.files.Names(ctx)
	if err != nil {
		return nil, err
	}
	found := make([][]string, len(names.Paths))
	err = parallel.Each(ctx, len(found), func(i int) error {
		found[i] = s.aliasesOf(names.Paths[i])
		return nil
	})
	index := aliasIndex{}
	for i, aliases := range found {
		for _, alias := range aliases {
			index[alias] = append(index[alias], names.Paths[i])
		}
	}
	return index, err
}

type aliasesFact struct{}

// aliasesOf returns a note's folded aliases. A note that cannot be read has none.
func (s *Snapshot) aliasesOf(name string) []string {
	if known, _ := s.summaries.Peek(name); known != nil && !known.mayHaveAliases || !source.IsMarkdown(name) {
		return nil
	}
	file, err := s.files.BorrowStartUnguarded(name, scan.HasAllFrontMatter)
	if err != nil {
		return nil
	}
	aliases, _ := memo.Fact(&file.Facts, aliasesFact{}, func() ([]string, error) {
		properties, _ := scan.FindFrontMatter(file.Text).Properties("aliases", "alias")
		aliases := append(properties["aliases"], properties["alias"]...)
		for i, alias := range aliases {
			aliases[i] = strings.Clone(source.Fold(strings.TrimSpace(alias)))
		}
		return aliases, nil
	})
	return aliases
}
