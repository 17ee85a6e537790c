// Package hugo reads the sites of Hugo.
//
// Pages come from the folders that are mounted as content, usually just "content".
// The file a/b.md is served at /a/b/, in lower case and after the prefix of its
// language. Front matter's "slug" and "url" change that, as do the config's "permalinks".
//
// A folder with an index.md is a leaf bundle: one page, of which the other files are
// resources. A folder with an _index.md is a branch bundle, or section, whose page
// lists those below it.
//
// The ref and relref shortcodes name a page by its file. A Markdown link is left to
// the browser, unless a render hook looks it up first. Templates are never run, so
// what a hook or a shortcode does is guessed from the words in its template.
package hugo

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator is Hugo.
var Generator = &site.Generator{
	Profile: site.NewProfile(scan.HugoSyntax, slug.Hugo{}.Rule()),
	Marker:  marker,
	Read:    read,
}

var configNames, oldConfigNames = inEachFormat("hugo"), inEachFormat("config")

func inEachFormat(stem string) []string {
	return []string{stem + ".toml", stem + ".yaml", stem + ".yml", stem + ".json"}
}

func marker(files *tree.Tree, dir string) (string, bool) {
	if name, ok := site.FirstIn(files, dir, configNames...); ok {
		return name, path.Base(path.Dir(dir)) != "config" // config/_default is part of the site above it.
	}
	if _, ok := site.FirstIn(files, dir, "content", "layouts", "archetypes"); !ok {
		return "", false
	}
	// Many programs have a config.toml, and Zola has a content folder too.
	if name, ok := site.FirstIn(files, dir, oldConfigNames...); ok {
		text, _ := site.ReadText(files, name)
		return name, files.Has(dir, "archetypes") || strings.Contains(strings.ToLower(text), "baseurl")
	}
	return site.FirstIn(files, path.Join(dir, "config/_default"), slices.Concat(configNames, oldConfigNames)...)
}

type rules struct {
	site                *site.Site
	config              *data.Value
	languages           []string               // in lower case, the default one first
	isMultihost         bool                   // each language has its own baseURL
	permalinks          map[string][]permalink // by language
	cascades            map[string][]cascade   // those of the config, by language
	dates               dateSources
	frontMatterKeys     []string
	ignored             []*regexp.Regexp // from ignoreFiles
	mounts              []mount
	absent              []mount  // of the modules that are not in the tree
	layouts             []string // the site's own folder, and then those of its themes
	themeIsAbsent       bool
	linkHook, imageHook hook
	addsBase            bool // to a link that starts with "/"
	shortcodes          memo.Map[string, shortcode]

	// Publish fills these.
	byFile map[string]*page
	byKey  map[pageKey]*page
	byName map[pageKey]*page // by the last name of the key's path; nil if several have it
}

func (r *rules) Holds(name string) bool {
	return slices.ContainsFunc(r.mounts, func(m mount) bool { return m.kind == content && site.InContent(m.dir, name) })
}
