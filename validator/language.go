package validator

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/option"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
	"github.com/mdpluck/mdpluck/parser"
)

// Language lets links cite the declarations of a programming language by name.
type Language interface {
	// Declarations returns those in the text of one file, in any order. It is called
	// from several goroutines. An error is a finding at the links into that file.
	Declarations(ctx context.Context, text string) ([]Declaration, error)
}

// Declaration is something that source code names.
type Declaration struct {
	// Name is the full name, whose parts are joined with "." or "::".
	Name string
	// Span is what a link cites. It is widened to whole lines.
	Span parser.Span
	// Head is the part of Span that shows the declaration without its body: the comment, the
	// decorators and the signature. It too is widened to whole lines. If a [Language] leaves
	// it empty, it is the first line of Span.
	Head parser.Span
	// Uncertain says that a syntax error leaves the end of Span in doubt. A link to
	// it is then an error.
	Uncertain bool
}

// WithLanguages adds languages, or replaces built-in ones, by the extension of their
// files, such as ".rb". Go, Python, JavaScript, TypeScript, Rust and Java are built in.
func WithLanguages(languages map[string]Language) Option {
	return Option{option.New("WithLanguages", func(c *config) error {
		c.Languages = map[string]resolve.Language{}
		for extension, language := range languages {
			if strings.LastIndexByte(extension, '.') != 0 || source.IsMarkdown(extension) {
				return fmt.Errorf("%q is not the extension of source code, such as \".rb\"", extension)
			}
			if err := option.NotNil(language); err != nil {
				return err
			}
			ask := func(ctx context.Context, text string) ([]symbol.Declaration, error) {
				return askLanguage(ctx, language, text)
			}
			c.Languages[strings.ToLower(extension)] = ask
		}
		return nil
	})}
}

func askLanguage(ctx context.Context, language Language, text string) ([]symbol.Declaration, error) {
	given, err := language.Declarations(ctx, text)
	if err != nil {
		return nil, err
	}
	lines := source.NewLines(text)
	declarations := make([]symbol.Declaration, len(given))
	for i, d := range given {
		if d.Span.Start < 0 || d.Span.End <= d.Span.Start || d.Span.End > len(text) {
			const format = "its language gave bytes %d to %d for %s, which are no span of the file"
			return nil, fmt.Errorf(format, d.Span.Start, d.Span.End, d.Name)
		}
		span, head := source.Span(d.Span), source.Span(d.Head)
		if head.Len() == 0 {
			head = source.Span{Start: span.Start, End: span.Start + 1}
		}
		if head.Len() < 0 || !span.Contains(head) {
			const format = "its language gave bytes %d to %d for the head of %s, which are no part of it"
			return nil, fmt.Errorf(format, head.Start, head.End, d.Name)
		}
		name := strings.ReplaceAll(d.Name, "::", ".")
		declarations[i] = symbol.Declaration{
			Name:     name,
			Depth:    strings.Count(name, ".") + 1,
			Span:     lines.Whole(span),
			Head:     lines.Whole(head),
			Doubtful: d.Uncertain,
		}
	}
	slices.SortStableFunc(declarations, func(a, b symbol.Declaration) int { return a.Span.Start - b.Span.Start })
	return declarations, nil
}
