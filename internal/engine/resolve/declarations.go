package resolve

import (
	"cmp"
	"context"
	"slices"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// PublicDeclaration is the shape of validator.Declaration; see public.go.
type PublicDeclaration interface {
	~struct {
		Name       string
		Span, Head parser.Span
		Uncertain  bool
	}
}

// SymbolTable implements validator.SymbolTable. It finds the declarations of a file when
// they are first asked for, and does not keep a snapshot alive.
type SymbolTable[D PublicDeclaration] struct {
	file   *tree.File
	config *Config
}

// Equal lets go-cmp compare the targets that hold tables.
func (t SymbolTable[D]) Equal(other SymbolTable[D]) bool {
	return t.file.Path == other.file.Path && t.file.Text == other.file.Text
}

type overloadsFact struct{}

// StartingIn returns the declarations that start in a span, cut to it.
func (t SymbolTable[D]) StartingIn(ctx context.Context, within parser.Span) (found []D, _ error) {
	names, err := t.config.names(ctx, t.file)
	if err == nil {
		err = names.Err
	}
	if err != nil {
		return nil, err
	}
	all, _ := memo.Fact(&t.file.Facts, overloadsFact{}, func() (all []symbol.Declaration, _ error) {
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
	span := source.Span(within)
	from, _ := slices.BinarySearchFunc(all, span.Start, byStart)
	count, _ := slices.BinarySearchFunc(all[from:], span.End, byStart)
	for _, d := range all[from : from+count] {
		found = append(found, D{
			Name:      d.Name,
			Span:      parser.Span(d.Span.Within(span)),
			Head:      parser.Span(d.Head.Within(span)),
			Uncertain: d.Doubtful,
		})
	}
	return found, nil
}
