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
	saved, err := s.aliases.Get(func() (aliasIndex, error) { return readAliases(ctx, s.files.Saved()) })
	if err != nil {
		return nil, err
	}
	alias = source.Fold(alias)
	found := slices.AppendSeq(slices.Clone(saved[alias][:min(len(saved[alias]), mostCompared)]), s.files.Buffers())
	found = slices.DeleteFunc(found, func(name string) bool {
		return tree.IsPassedOver(name) || !slices.Contains(aliasesOf(s.files, name), alias)
	})
	slices.Sort(found)
	return slices.Compact(found), nil
}

func readAliases(ctx context.Context, files *tree.Tree) (aliasIndex, error) {
	names, err := files.Names(ctx)
	if err != nil {
		return nil, err
	}
	found := make([][]string, len(names.Paths))
	err = parallel.Each(ctx, len(found), func(i int) error {
		found[i] = aliasesOf(files, names.Paths[i])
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

// aliasesOf returns a note's folded aliases. One that cannot be read has none.
func aliasesOf(files *tree.Tree, name string) []string {
	if !source.IsMarkdown(name) {
		return nil
	}
	file, err := files.ReadPath(name)
	if err != nil {
		return nil
	}
	aliases, _ := memo.Fact(&file.Facts, aliasesFact{}, func() ([]string, error) {
		properties, _ := scan.FindFrontMatter(file.Text).Properties("aliases", "alias")
		aliases := append(properties["aliases"], properties["alias"]...)
		for i, alias := range aliases {
			aliases[i] = source.Fold(strings.TrimSpace(alias))
		}
		return aliases, nil
	})
	return aliases
}
