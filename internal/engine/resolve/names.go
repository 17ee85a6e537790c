package resolve

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/region"
	"github.com/mdpluck/mdpluck/internal/similar"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/symbol"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Language finds the declarations in a text, in source order.
type Language func(ctx context.Context, text string) ([]symbol.Declaration, error)

// Name is a declaration or a region, which a fragment can cite.
type Name struct {
	symbol.Declaration
	Type AnchorType
}

// Names has the regions of one file, and then its declarations.
type Names struct {
	All []Name
	// Err is why the declarations could not be found.
	Err error

	regions      map[string]fit
	declarations ending // all of them, since they need share no part
	similar      memo.Cell[*similar.Set]
}

// LanguageOf returns the language of a file, or nil.
func (s *Snapshot) LanguageOf(name string) Language { return s.config.languageOf(name) }

func (c *Config) languageOf(name string) Language {
	if language := c.Languages[strings.ToLower(path.Ext(name))]; language != nil {
		return language
	}
	scanner, ok := symbol.For(name)
	if !ok {
		return nil
	}
	return func(_ context.Context, text string) ([]symbol.Declaration, error) { return scanner(text) }
}

type namesFact struct{}

// Names returns what a file declares and marks. It fails only if ctx ends.
func (s *Snapshot) Names(ctx context.Context, doc *Document) (*Names, error) {
	return s.config.names(ctx, doc.File)
}

func (c *Config) names(ctx context.Context, file *tree.File) (*Names, error) {
	return memo.Fact(&file.Facts, namesFact{}, func() (*Names, error) {
		n := &Names{regions: map[string]fit{}}
		for _, r := range region.Find(file.Text, region.All) {
			n.add(Name{symbol.Declaration{Name: r.Name, Span: r.Span, Doubtful: r.Unclosed}, Region})
		}
		var declarations []symbol.Declaration
		if language := c.languageOf(file.Path); language != nil {
			declarations, n.Err = language(ctx, file.Text)
		}
		for _, declaration := range declarations {
			n.add(Name{declaration, Symbol})
		}
		return n, ctx.Err()
	})
}

func (n *Names) add(name Name) {
	if name.Type == Region {
		n.regions[name.Name] = n.regions[name.Name].or(fit{name, 1})
	} else {
		n.declarations.members = append(n.declarations.members, len(n.All))
	}
	n.All = append(n.All, name)
}

// Tail returns the last part of a nested name.
func Tail(name string) string { return name[strings.LastIndexAny(name, ".:")+1:] }

// find looks for a fragment among the names of regions, and the last parts of the
// names of declarations. A region has depth 0.
func (n *Names) find(fragment string) fit {
	group := &n.declarations
	for _, part := range slices.Backward(strings.Split(strings.ReplaceAll(fragment, "::", "."), ".")) {
		if group = group.byPartBefore(n.All)[part]; group == nil {
			return n.regions[fragment]
		}
	}
	return n.regions[fragment].or(group.fit)
}

// Firsts reports, for each of All, whether it is the first with its full name.
func (n *Names) Firsts() []bool {
	firsts := make([]bool, len(n.All))
	seen := map[string]bool{}
	for i, name := range n.All {
		firsts[i] = !seen[name.Name]
		seen[name.Name] = true
	}
	return firsts
}

func (n *Names) match(doc *Document, fragment string) Match {
	found := n.find(fragment)
	name, equals := found.best, found.equals
	match := Match{Found: true, Doc: doc, Span: name.Span, Type: name.Type, Name: name.Name}
	switch {
	case equals == 0 && n.Err != nil:
		return Match{Judgement: UnreadTarget(doc.Path, n.Err)}
	case equals == 0:
		return Match{Suggest: func() string { return n.suggest(fragment) }}
	case name.Doubtful:
		return Match{Judgement: name.Doubt(doc)}
	case equals > 1:
		first, _ := doc.Lines().Range(name.Span)
		const format = "%d names match #%s; using %s at line %d"
		match.Judgement = warningf(AmbiguousAnchor, format, equals, fragment, name.Name, first)
		if n.find(name.Name).equals == 1 {
			match.Judgement.Suggestion = "#" + name.Name
		}
	}
	return match
}

// Doubt is the judgement on citing a name whose end is in doubt.
func (n Name) Doubt(doc *Document) Judgement {
	cause := "a syntax error"
	if n.Type == Region {
		cause = "a missing marker"
	}
	first, _ := doc.Lines().Range(n.Span)
	return errorf(UncertainEnd, "The end of %s (%s:%d) is in doubt, because of %s", n.Name, doc.Path, first, cause)
}

// suggest returns the full name most like a fragment, or else like its last part.
func (n *Names) suggest(fragment string) string {
	set, _ := n.similar.Get(func() (*similar.Set, error) {
		spellings := make([]string, 2*len(n.All))
		for i, name := range n.All {
			spellings[i], spellings[len(n.All)+i] = source.Fold(name.Name), source.Fold(Tail(name.Name))
		}
		return similar.NewSet(spellings), nil
	})
	for _, spelling := range []string{strings.ReplaceAll(fragment, "::", "."), Tail(fragment)} {
		if i, ok := set.Closest(source.Fold(spelling)); ok {
			return n.All[i%len(n.All)].Name
		}
	}
	return ""
}

// matchName finds a region or a declaration.
func (s *Snapshot) matchName(ctx context.Context, doc *Document, fragment string) (Match, error) {
	names, err := s.Names(ctx, doc)
	if err != nil {
		return Match{}, err
	}
	return names.match(doc, fragment), nil
}

// hasNames reports whether a fragment must name something in a file that is not
// Markdown. Elsewhere it is for a viewer to read, as in a.pdf#page=2.
func (s *Snapshot) hasNames(ctx context.Context, doc *Document) bool {
	names, err := s.Names(ctx, doc)
	return err != nil || len(names.All) > 0 || s.LanguageOf(doc.Path) != nil
}

type elementIDsFact struct{}

var elementID = memo.Regexp(`\s(?:id|name)=["']?([^\s"'>]+)`)

// hasElementID reports whether a browser finds a fragment in an HTML file, and no
// region has that name.
func hasElementID(doc *Document, fragment string) bool {
	ids, _ := memo.Fact(&doc.Facts, elementIDsFact{}, func() (map[string]bool, error) {
		if extension := strings.ToLower(path.Ext(doc.Path)); extension != ".html" && extension != ".htm" {
			return nil, nil
		}
		ids := map[string]bool{}
		for _, match := range elementID().FindAllStringSubmatch(doc.Text, -1) {
			ids[match[1]] = true
		}
		for _, r := range region.Find(doc.Text, region.All) {
			delete(ids, r.Name)
		}
		return ids, nil
	})
	return ids[fragment]
}
