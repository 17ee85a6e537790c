package resolve

import (
	"cmp"
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Declarer finds the declarations of a file when they are first asked for. It does not keep
// a snapshot alive. The zero value has none.
type Declarer struct {
	file   *tree.File
	config *Config
}

// DeclarerOf returns that of a target's file, if the file was read and is neither Markdown
// nor a secret.
func (s *Snapshot) DeclarerOf(t Target) Declarer {
	if t.Doc == nil || t.Doc.Index != nil || t.Secret != nil {
		return Declarer{}
	}
	return Declarer{t.Doc.File, s.config}
}

type overloadsFact struct{}

// StartingIn returns the declarations that start in a span, in source order. Each overload
// stands by itself. The caller must not change the list.
func (d Declarer) StartingIn(ctx context.Context, span source.Span) ([]symbol.Declaration, error) {
	if d.file == nil {
		return nil, nil
	}
	names, err := d.config.names(ctx, d.file)
	if err != nil {
		return nil, err
	}
	all, _ := memo.Fact(&d.file.Facts, overloadsFact{}, func() (all []symbol.Declaration, _ error) {
		for _, name := range names.All {
			if name.Overloads != nil {
				all = append(all, name.Overloads...)
			} else if name.Type == Symbol {
				all = append(all, name.Declaration)
			}
		}
		return all, nil
	})
	byStart := func(d symbol.Declaration, offset int) int { return cmp.Compare(d.Span.Start, offset) }
	from, _ := slices.BinarySearchFunc(all, span.Start, byStart)
	count, _ := slices.BinarySearchFunc(all[from:], span.End, byStart)
	return all[from : from+count], names.Err
}
