package validator

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// suggestPath returns what a link to a missing file probably meant, or "".
func (r *resolver) suggestPath(ctx context.Context, dir string, link parser.Link) string {
	l := r.lookupOf(dir, link)
	// An error here is the end of the context, which the caller sees for itself.
	guess, _ := r.guesses.Get(l, func() (string, error) {
		candidates, err := r.candidates(ctx, l)
		if len(candidates) == 0 {
			return "", err
		}
		return nearest(l.fromFolder(), candidates), err
	})
	if guess == "" {
		return ""
	}
	entry, err := r.Stat(guess)
	if err != nil {
		return ""
	}
	return r.spellPath(dir, link, entry)
}

// candidates returns the files of the most telling kind of near miss.
func (r *resolver) candidates(ctx context.Context, l lookup) ([]string, error) {
	if found := r.otherCases(l); len(found) > 0 {
		return found, nil
	}
	names, err := r.Names(ctx)
	if err != nil {
		return nil, err
	}
	base := path.Base(l.path)
	if isFolderPage(base) {
		base = path.Base(path.Dir(l.fromFolder())) + "/" + base
	}
	for _, tail := range withOptionalExtension(base) {
		if found := names.EndingWith(tail); len(found) > 0 {
			return found, nil
		}
	}
	if isFolderPage(base) {
		return nil, nil
	}
	if l.byName || r.flavor == parser.Mixed && path.Ext(base) == "" {
		aliases, err := r.aliases.Get(struct{}{}, func() (map[string][]string, error) { return r.readAliases(ctx, names) })
		if found := aliases[source.Fold(strings.TrimSuffix(l.name(), ".md"))]; len(found) > 0 || err != nil {
			return found, err
		}
	}
	return names.Similar(base), nil
}

// nearest returns the candidate that shares the most folders with want, from
// the end and then from the start.
func nearest(want string, candidates []string) string {
	const mostCompared = 256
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
	return slices.MaxFunc(candidates[:min(len(candidates), mostCompared)], func(a, b string) int {
		tailA, headA := shared(a)
		tailB, headB := shared(b)
		return cmp.Or(tailA-tailB, headA-headB, len(b)-len(a))
	})
}

// readAliases maps each folded alias to the notes that have it. A note that
// cannot be read has none.
func (r *resolver) readAliases(ctx context.Context, names *tree.Names) (map[string][]string, error) {
	found := make([][]string, len(names.Paths))
	err := parallel.Each(ctx, len(found), func(i int) error {
		if tree.IsMarkdown(names.Paths[i]) {
			found[i] = r.aliasesOf(names.Paths[i])
		}
		return nil
	})
	notes := map[string][]string{}
	for i, aliases := range found {
		for _, alias := range aliases {
			key := source.Fold(strings.TrimSpace(alias))
			notes[key] = append(notes[key], names.Paths[i])
		}
	}
	return notes, err
}

func (r *resolver) aliasesOf(name string) []string {
	entry, err := r.Stat(name)
	if err != nil {
		return nil
	}
	file, err := r.Text(entry)
	if err != nil {
		return nil
	}
	properties, _ := scan.FindFrontMatter(file.Text).Properties("aliases", "alias")
	return append(properties["aliases"], properties["alias"]...)
}

// spellPath returns the path by which a link in dir would reach an entry, in
// the style in which the link is written.
func (r *resolver) spellPath(dir string, link parser.Link, entry tree.Entry) string {
	name, relative := entry.Path, tree.Relative(dir, entry.Path)
	byName := r.lookupOf(dir, link).byName
	switch {
	case path.IsAbs(link.Path):
		name = path.Join("/", name)
	case byName && !tree.IsRelative(link.Path):
	case (byName || strings.HasPrefix(link.Path, "./")) && !tree.IsRelative(relative):
		name = "./" + relative
	default:
		name = relative
	}
	if byName && !tree.IsMarkdown(link.Path) {
		name = strings.TrimSuffix(name, ".md")
	}
	if link.Kind == parser.LinkWiki && strings.ContainsAny(name, "#|") {
		return "" // A wikilink cannot spell it.
	}
	if entry.Type.IsDir() && strings.HasSuffix(link.Path, "/") && name != "/" {
		name += "/"
	}
	return scan.Encode(name, syntaxOf(link.Kind))
}

func spellFragment(kind parser.LinkKind, fragment string) string {
	return "#" + scan.Encode(fragment, syntaxOf(kind))
}
