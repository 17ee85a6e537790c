package flavor

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/site"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// firstIn returns the path of the first of the names that a folder has.
func firstIn(files *tree.Tree, dir string, names ...string) (string, bool) {
	for _, name := range names {
		if files.Has(dir, name) {
			return path.Join(dir, name), true
		}
	}
	return "", false
}

// readConfig reads a config by its extension. A fault is noted, and gives nil.
func (s *Site) readConfig(name string) *data.Value {
	if name == "" {
		return nil
	}
	value, err := s.readData(name)
	if err == nil && !value.Is(data.Map) && !value.Is(data.Null) && !value.Is(data.Computed) {
		err = &data.Error{Line: value.Line, Message: "want keys with values"}
	}
	if err != nil {
		s.Fault = cmp.Or(s.Fault, &fs.PathError{Op: "read", Path: name, Err: err})
		return nil
	}
	return value
}

func (s *Site) readData(name string) (*data.Value, error) {
	const maxConfig = 4 << 20
	file, err := s.files.ReadPath(name)
	if err != nil {
		return nil, err
	}
	if len(file.Text) > maxConfig {
		return nil, fmt.Errorf("%w of 4 MiB for a site's config", source.ErrLimit)
	}
	switch path.Ext(name) {
	case ".toml":
		return data.TOML(file.Text)
	case ".yml", ".yaml":
		documents, err := data.YAML(file.Text)
		return cmp.Or(documents...), err
	}
	return data.Script(name, file.Text, s.loadModule)
}

func (s *Site) loadModule(from, given string) (name, text string, ok bool) {
	stem := path.Join(path.Dir(from), given)
	for _, ending := range []string{"", ".ts", ".mts", ".js", ".mjs", ".cjs", ".json", "/index.ts", "/index.js"} {
		for _, name := range []string{stem + ending, strings.TrimSuffix(stem, ".js") + ending} {
			if file, err := s.files.ReadPath(name); err == nil {
				return name, file.Text, true
			}
		}
	}
	return "", "", false
}

// mentions reports whether a file holds any of the words.
func (s *Site) mentions(name string, words ...string) bool {
	file, err := s.files.ReadPath(name)
	return err == nil && containsAny(file.Text, words...)
}

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

type frontMatterFact struct{ generator *Generator }

// frontMatter returns the keys of a page's front matter that its generator reads.
func (s *Site) frontMatter(name string, keys ...string) *data.Value {
	file, err := s.files.ReadPath(name)
	if err != nil {
		return nil
	}
	values, _ := memo.Fact(&file.Facts, frontMatterFact{s.declared.Generator}, func() (*data.Value, error) {
		return scan.FindFrontMatter(file.Text).Pick(keys...), nil
	})
	return values
}

// withoutExtension returns a path less the extension of its last part.
func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// anyStep reports whether any part of a path passes a test.
func anyStep(name string, test func(string) bool) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), test)
}

// holdsPage reports whether a file lies below a folder, and in none that is passed over.
func holdsPage(dir, name string) bool {
	return tree.Holds(dir, name) && !tree.IsPassedOver(tree.Relative(dir, name))
}

// outsideCode returns the matches of a pattern in the text of a page, other than
// in an include that is followed.
func outsideCode(page *scan.Index, pattern *regexp.Regexp) (matches []string) {
	for _, found := range pattern.FindAllStringIndex(page.Text, -1) {
		match := source.Trim(page.Text, source.Span{Start: found[0], End: found[1]})
		if from, to := source.StartingIn(page.Links, match); from < to && page.Links[from].Kind == scan.IncludeLink {
			continue
		}
		if block := page.BlockAt(match.Start); block != scan.None && page.Blocks[block].Kind != scan.Fence && page.Blocks[block].Kind != scan.IndentedCode {
			matches = append(matches, match.Of(page.Text))
		}
	}
	return matches
}

// publishHostRedirects adds the rules in the config of Netlify or Vercel, beside
// the site's own or at the root. One that does not parse is not the site's fault.
func (s *Site) publishHostRedirects(table *site.Table) {
	for _, dir := range slices.Compact([]string{s.Dir(), "."}) {
		for _, name := range []string{"netlify.toml", "vercel.json"} {
			config, _ := s.readData(path.Join(dir, name))
			for _, rule := range slices.Concat(config.Get("redirects").List(), config.Get("rewrites").List()) {
				from, to := cmp.Or(rule.Get("from"), rule.Get("source")).String(), cmp.Or(rule.Get("to"), rule.Get("destination")).String()
				if rest, ok := strings.CutPrefix(from, string(s.base)); ok {
					table.AddHostRedirect("/"+rest, strings.Replace(to, string(s.base), "/", 1), rule.Get("status").String())
				}
			}
		}
	}
}
