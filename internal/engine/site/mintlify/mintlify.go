// Package mintlify reads the sites of Mintlify.
//
// Every Markdown file beside and below docs.json is a page, in the navigation or not,
// and is read as MDX: a/b.mdx is served at /a/b. .mintignore leaves some out, and those
// in "snippets" are only for pages to include. A relative link starts at the page's
// file. The config adds redirects, and pages for the operations of an API.
package mintlify

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/git-pkgs/gitignore"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/slug"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Generator is Mintlify. A site is marked by docs.json, or by the older mint.json.
var Generator = &site.Generator{
	Profile: site.NewProfile(scan.MintlifySyntax, slug.Mintlify),
	Marker:  marker,
	Read:    read,
}

// marker looks into the file, since other tools have a docs.json too.
func marker(files *tree.Tree, dir string) (string, bool) {
	for _, name := range []string{"docs.json", "mint.json"} {
		if !files.Has(dir, name) {
			continue
		}
		name = path.Join(dir, name)
		text, _ := site.ReadText(files, name)
		hasSchema := strings.Contains(text, "mintlify.com/")
		if hasSchema || strings.Contains(text, `"navigation"`) && site.ContainsAny(text, `"colors"`, `"name"`) {
			return name, true
		}
	}
	return "", false
}

type rules struct {
	site     *site.Site
	config   *data.Value
	root     string
	ignored  *gitignore.Matcher
	forwards site.Forwards
	// moved has the redirects without parameters, from a URL to an address.
	moved map[string]string
	apis  *apis
}

// alwaysIgnored is what Mintlify puts before the patterns of .mintignore.
const alwaysIgnored = "README.md\nLICENSE.md\nCHANGELOG.md\nCONTRIBUTING.md\n"

func read(s *site.Site) site.Rules {
	config := readConfig(s)
	r := &rules{site: s, config: config, root: s.ContentDir(nil, "."), ignored: gitignore.New("")}
	ignoreFile := path.Join(r.root, ".mintignore")
	patterns, err := s.ConfigText(ignoreFile)
	if errors.Is(err, source.ErrLimit) {
		s.SetFault(ignoreFile, err)
	}
	r.ignored.AddPatterns([]byte(alwaysIgnored+patterns), "")
	s.Starts = []string{r.root}
	s.KnowsBase = true
	r.readRedirects(config.Get("redirects"))
	r.apis = readAPIs(s, r.root, config)
	r.addGaps()
	return r
}

func (r *rules) Holds(name string) bool {
	return (path.Ext(name) == ".md" || path.Ext(name) == ".mdx") && r.isUploaded(name)
}

// isUploaded reports whether Mintlify looks at a file at all.
func (r *rules) isUploaded(name string) bool {
	return site.InContent(r.root, name) && !r.ignored.MatchPath(tree.Relative(r.root, name), false)
}

// snippetFolders hold what is only there to be included.
var snippetFolders = []string{"_snippets", "snippets"}

// servedExtensions are those of the files that are served as they are, on some plan.
const servedExtensions = " .7z .aac .apng .avi .avif .bmp .bz2 .css .csv .doc .docx .eot .flac .flv .gif .gz .ico" +
	" .jfif .jpeg .jpg .js .json .m4a .m4v .mkv .mov .mp3 .mp4 .odp .ods .odt .ogg .otf .pdf .pjp .pjpeg .png .ppt" +
	" .pptx .rar .rtf .svg .svgz .tar .tif .tiff .tsv .ttf .txt .wav .webm .webp .wma .wmv .woff .woff2 .xls .xlsx" +
	" .xml .yaml .yml .zip "

func (r *rules) serves(name string) bool {
	return strings.Contains(servedExtensions, " "+strings.ToLower(path.Ext(name))+" ") && r.isUploaded(name)
}

func (r *rules) Publish(ctx context.Context, table *site.Table) error {
	files, err := r.site.Files.Below(ctx, r.root)
	// Of a.md and a.mdx the second is served, and of a.mdx and a/index.mdx the first.
	slices.SortFunc(files, func(a, b string) int {
		return cmp.Or(strings.Compare(site.TrimExt(a), site.TrimExt(b)), len(b)-len(a))
	})
	folders := map[string]bool{"/": true}
	for _, name := range files {
		url := "/" + site.TrimExt(tree.Relative(r.root, name))
		top, _, hasFolder := strings.Cut(url[1:], "/")
		if !r.Holds(name) || hasFolder && slices.Contains(snippetFolders, top) {
			continue
		}
		for dir := path.Dir(url); !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
		if path.Base(url) == "index" {
			table.Add(url+"/", site.Route{File: name})
			url = site.Folder(path.Dir(url))
		}
		table.AddPage(url, name, true)
	}
	table.Dynamic = func(url string) (site.Route, bool) { return r.serve(path.Clean(url), folders) }
	table.AddStatic(site.Mount{URL: "/", Dir: r.root, Serves: r.serves})
	table.AddSources("/", r.root)
	return err
}

// hostedFile matches what the host makes for every site, or for a part of one.
var hostedFile = memo.Regexp(
	`^/(?:mcp|robots\.txt|sitemap\.xml|skill\.md|\.well-known/.*)$|/(?:llms(?:-full)?\.txt|rss\.xml)$`)

// serve returns what stands at a URL that is no page and no file.
func (r *rules) serve(url string, folders map[string]bool) (site.Route, bool) {
	if route, ok := r.redirect(url); ok {
		return route, true
	}
	switch {
	case hostedFile().MatchString(url):
		return site.Route{NoSource: "a file that Mintlify makes"}, true
	case source.MayBePage(url):
		return site.Route{Redirect: site.TrimExt(url)}, true
	case folders[url]:
		return site.Route{NoSource: "a folder that leads to its first page"}, true
	case r.apis.mayServe(url):
		return site.Route{NoSource: "a page of an API's reference"}, true
	}
	return site.Route{}, false
}
