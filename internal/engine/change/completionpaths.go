package change

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// maxSpelled is how many files are tried for one list, since each takes several verdicts.
const maxSpelled = 3 * maxCompletions

// addPaths adds the files that fit what is typed.
func (c *completer) addPaths(ctx context.Context) error {
	files, err := c.rankFiles(ctx)
	if err != nil {
		return err
	}
	examples := map[bool]*example{} // by whether the target is Markdown
	tried := 0
	for _, name := range files {
		if c.isFull() || tried == maxSpelled || ctx.Err() != nil {
			break
		}
		target, err := c.snapshot.Tree().Stat(name)
		if err != nil || target.Real == c.From.Path || c.snapshot.IsIgnored(name, false) {
			continue
		}
		tried++
		model, isKnown := examples[target.IsMarkdown()]
		if !isKnown {
			model = c.findExample(ctx, target.IsMarkdown())
			examples[target.IsMarkdown()] = model
		}
		if model == nil {
			model = c.plainExample(ctx, target)
		}
		c.addPath(ctx, target, model)
	}
	return nil
}

// addPath adds the first spelling, in the style of an example, that leads to a file and has
// all the words that are typed.
func (c *completer) addPath(ctx context.Context, target tree.Entry, model *example) {
	a := aim{via: target.Path, file: target.Real, manner: model.manner, route: model.route}
	parts := scan.Destination{Path: model.path, Wrapper: c.Link.Parts().Wrapper}
	for _, parts.Path = range pathsFor(ctx, c.snapshot, c.From, c.Link.With(parts), a) {
		if strings.HasPrefix(c.typed, "./") && !tree.IsRelative(parts.Path) && !path.IsAbs(parts.Path) {
			parts.Path = "./" + parts.Path
		}
		climbsLess := strings.HasPrefix(c.typed, "../") && !strings.HasPrefix(parts.Path, "../")
		if climbsLess || countMissing(wordsOf(c.typed), source.Fold(scan.PercentDecode(parts.Path))) > 0 {
			continue
		}
		v, written, ok := c.try(ctx, parts)
		if ok && v.Landing.Real == target.Real && !v.Landing.Fallback && model.allows(v.Landing.Route) {
			c.add(written.Path, v.Target)
			return
		}
	}
}

// rankFiles returns the files whose path or URL has the name that is being typed, best first.
func (c *completer) rankFiles(ctx context.Context) ([]string, error) {
	names, err := c.snapshot.Tree().Names(ctx)
	if err != nil {
		return nil, err
	}
	table := new(site.Table)
	if c.From.Site != nil {
		if table, err = c.From.Site.Table(ctx); err != nil {
			return nil, err
		}
	}
	typedFolder, typedName := path.Split(c.typed)
	lookup := c.From.Lookup(c.Link)
	lookup.Path = typedFolder
	folder := lookup.FromFolder()
	near := folder
	if typedFolder == "/" || !c.snapshot.Tree().IsFolder(folder) { // It may be a URL, which says nothing of the place.
		near = lookup.Dir
	}
	files := names.Paths
	if tree.IsPassedOver(folder + "/") {
		if files, err = c.snapshot.Tree().Below(ctx, folder); err != nil {
			return nil, err
		}
		files = slices.Concat(files, names.Paths)
	}
	type ranked struct {
		name string
		// faults are compared in order, and fewer are better.
		faults [5]int
	}
	var all []ranked
	stem := source.Fold(site.TrimExt(typedName))
	nameWords, folderWords := wordsOf(stem), wordsOf(typedFolder)
	for _, name := range files {
		url, _ := table.URL(name)
		text := source.Fold(name + " " + url)
		if countMissing(nameWords, text) > 0 {
			continue
		}
		all = append(all, ranked{name, [...]int{
			countMissing(folderWords, text),
			oneIf(typedFolder != "" && !tree.Holds(folder, name)),
			oneIf(!c.isUsualTarget(name)),
			oneIf(!strings.HasPrefix(source.Fold(lastName(name)), stem)),
			strings.Count(tree.Relative(near, name), "/"),
		}})
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return slices.Compare(a.faults[:], b.faults[:]) })
	files = make([]string, len(all))
	for i := range all {
		files[i] = all[i].name
	}
	return files, nil
}

// isUsualTarget reports whether a file is of the kind that such a link mostly cites.
func (c *completer) isUsualTarget(name string) bool {
	if c.Link.Embed && c.Link.Kind.IsURL() {
		return source.IsMedia(name)
	}
	return source.IsMarkdown(name) || c.Link.Embed && c.Link.Kind == scan.WikiLink && source.IsMedia(name)
}

// lastName returns a file's name or, for the page of a folder, the folder's.
func lastName(name string) string {
	if source.IsFolderPage(strings.TrimPrefix(path.Base(name), "_")) {
		name = path.Dir(name)
	}
	return path.Base(name)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
