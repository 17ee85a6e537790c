package validator_test

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// movableSite describes a generator's site for TestMovesOnEverySite.
type movableSite struct {
	config fixture.Files
	// pages is the folder of the pages. The files in static are served from the top.
	pages, static string
	// summary, if set, is a file that lists the pages.
	summary string
	// links has each style of link that works on the site. In them, PAGE and PICTURE are
	// paths from the linking file, and /TOP is a page's from the folder of the pages. None
	// has its extension. /STATIC is a picture's path from the static folder.
	links []string
}

var movableSites = map[parser.Flavor]movableSite{
	parser.MkDocs: {
		config: fixture.Files{"mkdocs.yml": ""}, pages: "docs", static: "docs",
		links: []string{
			"[l](PAGE.md#one)", "[l](../PAGE/#one)", "[l](/TOP/)",
			"![l](PICTURE.png)", "![l](../PICTURE.png)", `<img src="../PICTURE.png">`, "![l](/STATIC.png)",
		},
	},
	parser.Docusaurus: {
		config: fixture.Files{"docusaurus.config.js": markers["docusaurus.config.js"]}, pages: "docs", static: "static",
		links: []string{
			"[l](PAGE.md#one)", "[l](PAGE#one)", "[l](/docs/TOP)", "[l](/TOP.md)", "[l](@site/docs/TOP.md)",
			"![l](PICTURE.png)", "![l](/STATIC.png)", "<img src={require('./PICTURE.png').default} />",
		},
	},
	parser.Hugo: {
		config: fixture.Files{"hugo.toml": ""}, pages: "content", static: "static",
		links: []string{
			`[l]({{< ref "PAGE.md#one" >}})`, `[l]({{< relref "/TOP" >}}#one)`, `[l]({{< ref "/TOP/" >}})`,
			"[l](../PAGE/#one)", "[l](/TOP/)", "![l](../PICTURE.png)", "![l](/STATIC.png)",
		},
	},
	parser.Jekyll: {
		config: fixture.Files{"docs/_config.yml": "baseurl: /base\nplugins: [jekyll-relative-links]",
			"docs/Gemfile": "group :jekyll_plugins do\n  gem 'jekyll-optional-front-matter'\nend"},
		pages: "docs", static: "docs",
		links: []string{
			"[l](PAGE.md#one)", "[l](PAGE.html#one)", "[l](/base/TOP)", "[l](/TOP.md)", "[l]({% link TOP.md %}#one)",
			"[l]({{ site.baseurl }}/TOP.html#one)", `<a href="{{ "TOP#one" | relative_url }}">l</a>`,
			"![l](PICTURE.png)", "![l]({{ '/STATIC.png' | absolute_url }})", "![l]({% link STATIC.png %})",
		},
	},
	parser.MdBook: {
		config: fixture.Files{"book.toml": ""}, pages: "src", static: "src", summary: "src/SUMMARY.md",
		links: []string{
			"[l](PAGE.md#one)", "[l](PAGE.html#one)", `<a href="PAGE.md">l</a>`,
			"![l](PICTURE.png)", `<img src="PICTURE.png">`,
		},
	},
	parser.Starlight: {
		config: fixture.Files{
			"astro.config.mjs": starlightStart + "{locales: {root: {}, fr: {}}}" + starlightEnd,
			"tsconfig.json":    `{"compilerOptions": {"paths": {"@docs/*": ["src/content/docs/*"]}}}`,
		},
		pages: "src/content/docs", static: "public",
		links: []string{
			"[l](../PAGE/#one)", "[l](/TOP/)", "[l](/fr/TOP#one)",
			"![l](PICTURE.png)", "![l](./PICTURE.png)", "![l](@docs/g/p.png)", "![l](/STATIC.png)",
		},
	},
	parser.Mintlify: {
		config: fixture.Files{"docs/docs.json": mintlifyStart + "}"}, pages: "docs", static: "docs",
		links: []string{
			"[l](./PAGE#one)", "[l](./PAGE.md)", "[l](/TOP)", "[l](/TOP.md)", `<Card href="/TOP#one" />`,
			"![l](./PICTURE.png)", `<img src="/STATIC.png" />`,
		},
	},
	parser.VitePress: {
		config: fixture.Files{"docs/.vitepress/config.js": ""}, pages: "docs", static: "docs/public",
		links: []string{
			"[l](PAGE.md#one)", "[l](PAGE#one)", "[l](/TOP.html)", "[l](/TOP.md)",
			"![l](./PICTURE.png)", "![l](/STATIC.png)",
		},
	},
}

// draw returns a site with random links. Each file starts with its first path, as its identity.
func (s movableSite) draw(t *rapid.T) fixture.Files {
	pages, pictures := []string{"a", "g/b", "g/c", "g/deep/d", "h/e"}, []string{"g/p", "img/q"}
	files := maps.Clone(s.config)
	files[s.static+"/art/s.png"] = "art/s\n"
	for _, picture := range pictures {
		files[s.pages+"/"+picture+".png"] = picture + "\n"
	}
	for _, page := range pages {
		fromPage := func(name string) string {
			relative, err := filepath.Rel(path.Dir(page), name)
			fixture.NoError(t, err)
			return filepath.ToSlash(relative)
		}
		text := page + "\n\n## One\n"
		for range 5 {
			target := rapid.SampledFrom(pages).Draw(t, "page")
			picture := rapid.SampledFrom(pictures).Draw(t, "picture")
			fill := strings.NewReplacer(
				"PAGE", fromPage(target), "TOP", target, "PICTURE", fromPage(picture), "STATIC", "art/s")
			text += "\n" + fill.Replace(rapid.SampledFrom(s.links).Draw(t, "link")) + "\n"
		}
		files[s.pages+"/"+page+".md"] = text
		if s.summary != "" {
			files[s.summary] += "- [p](" + page + ".md)\n"
		}
	}
	return files
}

// drawMove returns a move of a page, a picture or a folder that keeps it on the site.
func (s movableSite) drawMove(t *rapid.T, files fixture.Files, step int) validator.Move {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool {
		_, isConfig := s.config[name]
		return isConfig || name == s.summary
	})
	from := rapid.SampledFrom(names).Draw(t, "from")
	top := s.pages
	if files[from] == "art/s\n" {
		top = s.static
	}
	if path.Dir(from) != top && rapid.Bool().Draw(t, "its folder") {
		from = path.Dir(from)
	}
	to := rapid.SampledFrom([]string{"n%d", "x%d/n%[1]d", "x%d/y/n%[1]d (old)", "crème%d"}).Draw(t, "to")
	return validator.Move{From: from, To: path.Join(top, fmt.Sprintf(to, step)) + path.Ext(from)}
}

// keptLink is all about a link that a move must keep.
type keptLink struct {
	Target, Fragment string
	Start, Ending    string
}

// linksOn returns the links of a site by their page and line, and those that also work on GitHub.
func linksOn(t *rapid.T, files fixture.Files, flavor parser.Flavor) (links map[string]keptLink, onGitHub []string) {
	identity := func(name string) string {
		first, _, _ := strings.Cut(files[name], "\n")
		return first
	}
	links = map[string]keptLink{}
	report := validate(t, files, flavor)
	fixture.Equal(t, "unchecked links", len(report.Unchecked), 0)
	for _, link := range report.Links {
		fixture.Equal(t, link.Finding().String(), link.Status, validator.StatusValid)
		place := fmt.Sprint(identity(link.SourceFile), ":", link.Line)
		if path.Base(link.SourceFile) == "SUMMARY.md" {
			place = fmt.Sprint("summary:", link.Line)
		}
		kept := keptLink{Target: identity(link.Target.Path), Fragment: link.Fragment, Ending: path.Ext(link.Path)}
		if strings.ContainsAny(link.Path[:1], "/@") {
			kept.Start = link.Path[:1]
		}
		if strings.HasSuffix(link.Path, "/") {
			kept.Ending = "/"
		}
		links[place] = kept
		isPath := kept.Start == "" && (link.Kind == parser.LinkMarkdown || link.Kind == parser.LinkHTML)
		if isPath && path.Join(path.Dir(link.SourceFile), link.Path) == link.Target.Path {
			onGitHub = append(onGitHub, place)
		}
	}
	return links, onGitHub
}

func TestMovesOnEverySite(t *testing.T) {
	for flavor, site := range movableSites {
		t.Run(flavor.String(), func(t *testing.T) {
			fixture.Check(t, func(t *rapid.T) {
				files := site.draw(t)
				want, onGitHub := linksOn(t, files, flavor)
				fixture.Equal(t, "links", len(want), strings.Count(files[site.summary], "\n")+25)
				planner := rapid.SampledFrom([]parser.Flavor{flavor, parser.Mixed}).Draw(t, "planner")
				move := func(from, to string) {
					plan, err := planned(t, files, from, to, validator.WithFlavor(planner))
					fixture.NoError(t, err)
					files = carriedOut(t, files, plan)
					got, stillOnGitHub := linksOn(t, files, flavor)
					fixture.Equal(t, "links after a move to "+to, got, want)
					for _, place := range onGitHub {
						fixture.Equal(t, place+" works on GitHub", slices.Contains(stillOnGitHub, place), true)
					}
				}
				var moves []validator.Move
				for step := range 2 {
					moves = append(moves, site.drawMove(t, files, step))
					move(moves[step].From, moves[step].To)
				}
				for _, made := range slices.Backward(moves) {
					move(made.To, made.From)
				}
			})
		})
	}
}
