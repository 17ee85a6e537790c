package mkdocs

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// marker finds a config by its usual name, then by another name such as mkdocs.prod.yml,
// and last that of the language of which the folder is a translation.
func marker(files *tree.Tree, dir string) (string, bool) {
	if name, ok := usualConfig(files, dir); ok {
		return name, true
	}
	if configs := configsIn(files, dir); len(configs) > 0 {
		return configs[0].name, true
	}
	return originalOf(files, dir)
}

func usualConfig(files *tree.Tree, dir string) (string, bool) {
	return site.FirstIn(files, dir, "mkdocs.yml", "mkdocs.yaml", "zensical.toml", "zensical.yml")
}

// isLeftOver reports whether a config has outlived its site: it lists no pages, and its docs
// folder, or one just inside, starts with Hugo's _index.md.
func isLeftOver(files *tree.Tree, marker string) bool {
	hasHugoIndex := func(dir string) bool {
		_, ok := site.FirstIn(files, dir, "_index.md")
		return ok
	}
	docs := path.Join(path.Dir(marker), "docs")
	isForHugo := hasHugoIndex(docs)
	for name, isFolder := range files.Children(docs) {
		isForHugo = isForHugo || isFolder && hasHugoIndex(path.Join(docs, name))
	}
	if _, hasIndex := site.FirstIn(files, docs, "index.md"); hasIndex || !isForHugo {
		return false
	}
	config := peek(files, marker)
	return config.Get("site_name") != nil && config.Get("nav") == nil && config.docsDir() == "docs"
}

// others returns a config for each further docs folder that the configs in a folder name.
func others(files *tree.Tree, dir, marker string) (names []string) {
	configs := configsIn(files, dir)
	first := slices.IndexFunc(configs, func(c namedConfig) bool { return c.name == marker })
	if first < 0 {
		return nil
	}
	seen := map[string]bool{configs[first].docsDir(): true}
	for _, config := range configs {
		if config.Get("docs_dir") != nil && !seen[config.docsDir()] {
			seen[config.docsDir()] = true
			names = append(names, config.name)
		}
	}
	return names
}

// namedConfig is the settings of one file, without those that it inherits.
type namedConfig struct {
	name string
	*data.Value
}

type peekFact struct{}

func peek(files *tree.Tree, name string) namedConfig {
	const maxConfig = 1 << 20
	config := namedConfig{name: name}
	if file, err := files.ReadUnguarded(name); err == nil && len(file.Text) <= maxConfig {
		decode := func() ([]*data.Value, error) { return data.YAML(file.Text) }
		documents, _ := memo.Fact(&file.Facts, peekFact{}, decode)
		if len(documents) > 0 {
			config.Value = documents[0]
		}
	}
	return config
}

func (c namedConfig) docsDir() string {
	if dir := withoutEnv(c.Get("docs_dir")).String(); dir != "" {
		return path.Clean(dir)
	}
	return "docs"
}

// parent returns the config that this one inherits from, or "".
func (c namedConfig) parent() string {
	if name := c.Get("INHERIT").String(); name != "" {
		return path.Join(path.Dir(c.name), name)
	}
	return ""
}

// configsIn returns the configs named mkdocs*.yml in a folder, with the one that is most
// likely published first. It reads nothing if mkdocs.yml is the only such file.
func configsIn(files *tree.Tree, dir string) (configs []namedConfig) {
	var names []string
	for name, isFolder := range files.Children(dir) {
		if !isFolder && strings.HasPrefix(name, "mkdocs") && (path.Ext(name) == ".yml" || path.Ext(name) == ".yaml") {
			names = append(names, name)
		}
	}
	if len(names) == 1 && site.TrimExt(names[0]) == "mkdocs" {
		return nil
	}
	slices.Sort(names)
	var inherited []string
	for _, name := range names {
		// A CI workflow or a list of packages may have such a name too.
		if config := peek(files, path.Join(dir, name)); config.Get("site_name") != nil || config.parent() != "" {
			configs = append(configs, config)
			inherited = append(inherited, config.parent())
		}
	}
	rank := func(c namedConfig) (rank int) {
		if site.ContainsAny(path.Base(c.name), "offline", "local", "dev", "test", "pdf") {
			rank += 4
		}
		if slices.Contains(inherited, c.name) {
			rank += 2
		}
		if c.Get("site_url") == nil {
			rank++
		}
		return rank
	}
	slices.SortStableFunc(configs, func(a, b namedConfig) int { return rank(a) - rank(b) })
	return configs
}

// originalOf returns the config of the site that a folder without one translates, as
// docs/fi translates docs/en. Both must have a language's name, and the same docs folder.
func originalOf(files *tree.Tree, dir string) (string, bool) {
	if !isLanguage(path.Base(dir)) {
		return "", false
	}
	for _, language := range append([]string{"en"}, languagesBeside(files, dir)...) {
		name, ok := usualConfig(files, path.Join(path.Dir(dir), language))
		if !ok {
			continue
		}
		if config := peek(files, name); config.parent() == "" {
			docs := config.docsDir()
			return name, !tree.Escapes(docs) && files.IsFolder(path.Join(dir, docs))
		}
	}
	return "", false
}

// languagesBeside returns the names of the folders beside dir that are those of languages.
func languagesBeside(files *tree.Tree, dir string) (names []string) {
	for name, isFolder := range files.Children(path.Dir(dir)) {
		if isFolder && isLanguage(name) && name != path.Base(dir) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// languageCodes has the languages into which documentation is often translated. Others
// are left out, since their codes are more often the names of other folders.
const languageCodes = " ar az bg bn ca cs da de el en es et eu fa fi fr gl he hi hr hu hy id it ja ka kk ko lt lv " +
	"ms nb nl no pl pt ro ru sk sl sq sr sv sw ta te th tr uk ur uz vi yo zh "

// isLanguage reports whether a name is that of a language, such as "fi", "pt-BR" or "zh_hant".
func isLanguage(name string) bool {
	code, region, _ := strings.Cut(strings.ReplaceAll(name, "_", "-"), "-")
	isRegion := region == "" || len(region) == 2 || strings.HasPrefix(strings.ToLower(region), "han")
	return len(code) == 2 && isRegion && strings.Contains(languageCodes, " "+code+" ")
}
