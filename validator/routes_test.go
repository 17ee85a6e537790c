package validator_test

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// emptyFiles returns a tree of the names, which are separated by spaces.
func emptyFiles(names string) fixture.Files {
	files := fixture.Files{}
	for name := range strings.FieldsSeq(names) {
		files[name] = ""
	}
	return files
}

// linksTo returns a paragraph of links to the destinations, which are separated by spaces.
func linksTo(destinations string) string {
	return "[l](" + strings.ReplaceAll(destinations, " ", ") [l](") + ")\n"
}

func TestLikelyRoutes(t *testing.T) {
	for _, test := range []struct{ why, files, page, links, want string }{
		{
			"a route lacks what only sorts or hides",
			"next.config.js content/02-care/_water.mdx app/(docs)/fruit/page.mdx posts/2024-05-06-frost.md",
			"content/a.md", "/care/water /02-care/_water.html /fruit/ /blog/frost /2024/05/06/frost",
			"content/02-care/_water.mdx content/02-care/_water.mdx app/(docs)/fruit/page.mdx " +
				"posts/2024-05-06-frost.md posts/2024-05-06-frost.md",
		},
		{
			"the site may stand under a base", "astro.config.mjs src/content/care/water.md src/content/b.md",
			"src/content/a.md", "/orchard/care/water /docs/latest/b /shop/b",
			"src/content/care/water.md src/content/b.md unchecked",
		},
		{
			"pictures are served from a folder of their own", "next.config.js src/siteConfig.js public/art/a.png",
			"src/content/learn/a.md", "/art/a.png ../art/a.png /art/b.png",
			"public/art/a.png public/art/a.png unchecked",
		},
		{
			"a page need not be Markdown", "next.config.js pages/shop.tsx lib/cart.tsx",
			"pages/a.mdx", "/shop#till /cart", "pages/shop.tsx unchecked",
		},
		{
			"the page's own language comes first, and then the default",
			"next.config.js content/b.mdx content/b.fr.mdx content/c.mdx content/d.es.mdx",
			"content/a.fr.mdx", "/b /c /en/b /d", "content/b.fr.mdx content/c.mdx content/b.mdx unchecked",
		},
		{
			"so does its own version, and a missing one is elsewhere",
			"nuxt.config.ts content/v1/b.md content/v2/b.md content/c.md",
			"content/v2/a.md", "/b /v1/b /v0.9/c", "content/v2/b.md content/v1/b.md unchecked",
		},
		{
			"a relative link starts at the file or at its URL", ".eleventy.js use/b.md use/deep/index.md rules/c.md",
			"use/a.md", "./b ../b/ deep ../../rules/c ./c", "use/b.md use/b.md use/deep/index.md rules/c.md unchecked",
		},
		{
			"a tail names a page only if no other fits as well",
			"next.config.js content/x/b.md content/y/b.md content/x/c.md",
			"content/a.md", "/b /c c", "content/x/c.md content/x/c.md unchecked",
		},
		{
			"a relative link to Markdown is a file's path", "conf.py deep/b.md",
			"a.md", "gone.md b.md gone", "file-not-found path-mismatch unchecked",
		},
		{
			"ExDoc has no folders", "mix.exs guides/deep/b.md",
			"guides/a.md", "b.md b.html Enum.html", "guides/deep/b.md guides/deep/b.md unchecked",
		},
		{
			"a project's README is not its home page", ".eleventy.js README.md src/index.njk",
			"a.md", "/", "src/index.njk",
		},
		{"Docsify starts at its root", "docs/_sidebar.md docs/x/b.md", "docs/y/a.md", "x/b.md", "docs/x/b.md"},
		{
			"the docs of an application are read on GitHub", "next.config.js content/b.md",
			"docs/a.md", "../lib/gone.ts", "file-not-found",
		},
		{
			"with no version of its own, a page means the newest",
			"nuxt.config.ts content/9x/b.md content/10x/b.md content/9x/c.md",
			"content/a.md", "/b /9x/b /c", "content/10x/b.md content/9x/b.md unchecked",
		},
		{"a plural fits", "next.config.js content/pears/b.md", "content/a.md", "/pear/b", "content/pears/b.md"},
		{
			"pictures may lie with the program", "docs/conf.py src/assets/art/a.png",
			"docs/a.md", "/art/a.png /assets/art/a.png", "src/assets/art/a.png src/assets/art/a.png",
		},
		{
			"a script fills in variables", "c.md",
			"a.md", "@API_URL@/b.html /<VERSION>/b @types/b.md", "file-not-found unchecked unchecked",
		},
		{
			"the step above the top may be a branch", ".git/HEAD media/a.png",
			"a.md", "../assets/a.gif ../lib/b.go ../media/b.gif", "outside-root outside-root unchecked",
		},
		{"a number may be in brackets", "conf.py (1)x/(2)b.md", "a.md", "/x/b", "(1)x/(2)b.md"},
		{"a page comes first", "next.config.js b.md pages/b.md", "pages/a.md", "/b", "pages/b.md"},
		{
			"docs may link to the site that they are a part of", "lib/a.go",
			"docs/a.md", "/lib/gone/ /shop/pears/", "file-not-found unchecked",
		},
		{"one mistake shows no site", "docs/b.md", "docs/a.md", "b gone.png", "path-mismatch file-not-found"},
		{
			"links show a site that has no marker", "docs/b.md docs/x/c.md web/public/a.png",
			"docs/a.md", "/b /x/c/ /a.png /shop", "docs/b.md docs/x/c.md web/public/a.png unchecked",
		},
		{
			"a vault is no site", ".obsidian/app.json docs/b.md docs/c.md",
			"docs/a.md", "b c /shop", "path-mismatch path-mismatch file-not-found",
		},
	} {
		files := emptyFiles(test.files)
		files[test.page] = linksTo(test.links)
		fixture.Equal(t, test.why, verdictsIn(t, files, test.page), test.want)
	}
}

func TestOnlyMixedGuesses(t *testing.T) {
	files := fixture.Files{"next.config.js": "", "content/a.md": linksTo("/b /shop {{url}}"), "content/b.md": ""}
	got := verdictsIn(t, files, "content/a.md", validator.WithFlavor(parser.GitHub))
	fixture.Equal(t, "verdicts", got, "file-not-found file-not-found file-not-found")
}

func TestFrontMatterGivesRoutes(t *testing.T) {
	files := fixture.Files{
		".eleventy.js": "",
		"x/b.md":       "---\nslug: pears\n---\n",
		"x/c.md":       "---\npermalink: /about/us/\n---\n",
		"y/home.md":    "---\npermalink: /index.html\n---\n" + linksTo("/x/pears /about/us/ ./x/b"),
	}
	fixture.Equal(t, "verdicts", verdictsIn(t, files, "y/home.md"), "x/b.md x/c.md x/b.md")
}

// Counted twice, the files would be more than are compared.
func TestFilesBehindASymlinkedDotFolderCountOnce(t *testing.T) {
	files := fixture.Files{
		"docs/.eleventy.js": "",
		"docs/.gitbook":     "-> ../common",
		"docs/x/a.md":       linksTo("/k/q"),
		"docs/x/y/k/q.md":   "",
	}
	for i := range 40 {
		files[fmt.Sprintf("common/d%d/k/q.md", i)] = ""
	}
	fixture.Equal(t, "verdicts", verdictsIn(t, files, "docs/x/a.md"), "docs/x/y/k/q.md")
}

func TestSamplesInTemplatesAreNoLinks(t *testing.T) {
	text := "{% set x = 1 %} [a](a1.md) {%- set code %} [b](b.md) {% endset %} [c](c.md)"
	got := verdictsIn(t, fixture.Files{".eleventy.js": "", "a.md": text}, "a.md")
	fixture.Equal(t, "verdicts", got, "file-not-found file-not-found unchecked")
}

func TestWhatABuildLeftIsNoPage(t *testing.T) {
	files := fixture.Files{".eleventy.js": "", ".gitignore": "_site\n", "_site/b/index.html": ""}
	files["a.md"] = linksTo("/b/")
	fixture.Equal(t, "verdicts", verdictsIn(t, files, "a.md"), "unchecked")
}

func TestAnUnreadConfigLeavesLikelyRoutes(t *testing.T) {
	files := fixture.Files{"mkdocs.yml": "docs_dir: [", "text/a.md": linksTo("../b/ /shop gone.md"), "text/b.md": ""}
	fixture.Equal(t, "verdicts", verdictsIn(t, files, "text/a.md"), "text/b.md file-not-found unchecked")
}

func TestAnchorsOnALikelySite(t *testing.T) {
	const found, missing = "content/b.mdx", "anchor-not-found"
	for _, test := range []struct{ target, fragment, want string }{
		{"## Pears & plums", "pears-plums", found},
		{"## Pears & plums", "Pears-amp-plums", found},
		{"## Pears, plums", "pears-and-plums", missing},
		{"## Crème :tada: {% since 2 %}", "creme", found},
		{"# [Linux](#tab/linux)", "tab/linux", "unchecked"},
		{"---\nref: docs/other.md\n---\n## A", "b", "unchecked"},
		{"## Care\n### Water", "Care-Water", found},
		{"## Care\n## Water", "care-water", missing},
		{"## Pears [#keep]", "keep", found},
		{"## Pears [#keep]", "Pears", missing},
		{"## Fixed [#12]", "fixed-12", found},
		{"## A\n<Options of={x} />", "size", "unchecked"},
		{"## A\n<Video src={x} />", "size", missing},
		{"## A\n```\n<Options />\n```", "size", missing},
		{"## A\n<Field path=\"size\">x</Field>", "size", "unchecked"},
		{"## A\n<Field path=\"size\">x</Field>", "colour", missing},
		{"## A\n<InstallCommand name=\"x\" />", "size", missing},
		{"## A\n## A", "a-2", found},
		{"## A\n## A 1", "a-2", missing},
		{"## A\n> TYPES: Tree", "size", "unchecked"},
		{"## A\n<!-- GENERATED OPTIONS -->\n\n## B", "size", "unchecked"},
		{"## A\n<!-- generated: start -->\n\nText\n\n<!-- generated: end -->", "size", missing},
		{"---\nsee_also: x\n---\n## A", "see-also", "unchecked"},
	} {
		files := fixture.Files{"next.config.js": "", "content/a.md": linksTo("/b#" + test.fragment), found: test.target}
		fixture.Equal(t, test.target+" #"+test.fragment, verdictsIn(t, files, "content/a.md"), test.want)
	}
}

func TestSetUpsThatMislead(t *testing.T) {
	const headings = "## A_B\n## C_D\n## E_F\n"
	for _, test := range []struct {
		why   string
		files fixture.Files
		want  string
	}{
		{
			"Doxygen starts at the top, on the pages that it lists",
			fixture.Files{
				"docs/Doxyfile.in": "INPUT = docs/a.md", "docs/a.md": linksTo("docs/b.fr.md"), "docs/b.fr.md": "",
			},
			"docs/b.fr.md",
		},
		{
			"and on no others",
			fixture.Files{"docs/Doxyfile.in": "INPUT = src", "docs/a.md": linksTo("docs/b.md"), "docs/b.md": ""},
			"path-mismatch",
		},
		{
			"a label may be an object of an API",
			fixture.Files{"docs/conf.py": "", "docs/a.md": linksTo("#Tree #tree")}, "anchor-not-found unchecked",
		},
		{
			"a home page has a layout of its own",
			fixture.Files{"docs/.eleventy.js": "", "docs/index.mdx": "# A", "docs/a.md": linksTo("/#team")},
			"unchecked",
		},
		{
			"several odd ids show another slug rule",
			fixture.Files{"docs/a.md": headings + linksTo("#a-b #c-d #e-f #g")},
			"anchor-not-found unchecked unchecked unchecked",
		},
		{
			"a wiki has hyphens for spaces",
			fixture.Files{"docs/_Sidebar.md": "", "docs/Old-Pears.md": "", "docs/a.md": "[[Old Pears]]"},
			"docs/Old-Pears.md",
		},
		{"one is a mistake", fixture.Files{"docs/a.md": headings + linksTo("#a-b")}, "anchor-not-found"},
		{
			"unless the front matter is for a generator",
			fixture.Files{"docs/a.md": "---\nweight: 1\n---\n" + headings + linksTo("#a-b")}, "unchecked",
		},
		{
			"a config of MkDocs may be left over",
			fixture.Files{"mkdocs.yml": "site_name: x", "docs/x/_index.md": "", "docs/a.md": linksTo("/x /a")},
			"docs/x/_index.md docs/a.md",
		},
		{
			"GitHub Pages serves a page without .html",
			fixture.Files{
				"book.toml": "[book]\nsrc = 'docs'", "docs/SUMMARY.md": "[a](a.md)\n[b](b.md)", "docs/b.md": "",
				".github/workflows/book.yml": "uses: actions/deploy-pages", "docs/a.md": linksTo("b"),
			},
			"docs/b.md",
		},
	} {
		fixture.Equal(t, test.why, verdictsIn(t, test.files, "docs/a.md"), test.want)
	}
}

func TestAConfigThatAScriptMakesIsNoFault(t *testing.T) {
	files := fixture.Files{"mkdocs.yml": "INHERIT: made.yml", "docs/a.md": ""}
	fixture.Equal(t, "missing", len(validate(t, files, parser.Mixed).Files), 1)
	files[".gitignore"] = "made.yml\n"
	fixture.Equal(t, "ignored", len(validate(t, files, parser.Mixed).Files), 0)
}

func TestLabelsCiteTheirSection(t *testing.T) {
	files := fixture.Files{
		"conf.py": "", "a.md": linksTo("pruning #pruning b.md#pruning #ladders #gone"),
		"b.md": "# B\n\n(pruning)=\n## Cut\n\nIn March.\n", "c.rst": ".. _ladders:\n",
	}
	got := fixture.Map(validate(t, files, parser.Mixed).Links, func(l validator.Link) string {
		return string(l.Code) + l.Target.Path + " " + l.Target.Text
	})
	const section = "b.md ## Cut\n\nIn March."
	fixture.Equal(t, "targets", got, []string{section, section, section, "c.rst ", "anchor-not-founda.md "})
}

func TestHistoryFollowsARoute(t *testing.T) {
	then := fixture.Files{".eleventy.js": "", "s.md": linksTo("/b/ /shop/"), "b.md": sowing}
	codes, fixed := since(t, then, fixture.Files{"b.md": gone, "x/c.md": sowing})
	fixture.Equal(t, "outcome", []string{codes, fixed}, []string{"file-not-found", linksTo("/x/c/ /shop/")})
}

func TestDoubleBracketsAreLinksOnceOneResolves(t *testing.T) {
	then := fixture.Files{".git/HEAD": "", "s.md": "[[b]] [[x]]", "b.md": ""}
	codes, _ := since(t, then, fixture.Files{"b.md": gone})
	fixture.Equal(t, "since the only target went", codes, "file-not-found file-not-found")

	saved := newValidator(t, fixture.Files{".git/HEAD": "", "a.md": "[[x]]", "b.md": ""}.FS()).Snapshot()
	fixture.Equal(t, "none resolves", findingsOf(t, saved, "a.md"), nil)
	edited := withBuffer(t, saved, "b.md", "[[a]]")
	fixture.Equal(t, "one is typed", findingsOf(t, edited, "a.md"), []string{"a.md file-not-found"})
	fixture.Equal(t, "and is deleted", findingsOf(t, withBuffer(t, edited, "b.md", "x"), "a.md"), nil)
}

func TestEditsChangeTheEvidenceOfASite(t *testing.T) {
	files := fixture.Files{"docs/a.md": linksTo("/shop"), "docs/b.md": "", "docs/c.md": ""}
	saved := newValidator(t, files.FS()).Snapshot()
	fixture.Equal(t, "no site", findingsOf(t, saved, "docs/a.md"), []string{"docs/a.md file-not-found"})
	edited := withBuffer(t, saved, "docs/b.md", linksTo("/a /c"))
	fixture.Equal(t, "a site", findingsOf(t, edited, "docs/a.md"), nil)
}

func TestExplainListsTheSites(t *testing.T) {
	files := emptyFiles("README.md web/next.config.js web/content/a.md web/content/b.md book/docs/a.md docs/b.md")
	files["book/mkdocs.yml"] = "markdown_extensions:\n- toc:\n    slugify: !!python/name:own.ids\n"
	files["docs/a.md"] = linksTo("/a /b")
	report, err := newValidator(t, files.FS()).Validate(t.Context(), validator.Request{Explain: true})
	fixture.NoError(t, err)
	fixture.Equal(t, "sites", report.Sites, []validator.FoundSite{
		{
			Dir: "book", Marker: "book/mkdocs.yml", Generator: "mkdocs", Known: true, Pages: 1,
			NotUnderstood: []string{"markdown_extensions.toc.slugify"},
		},
		{Dir: "docs", Pages: 2},
		{Dir: "web", Marker: "web/next.config.js", Generator: "Next.js", Pages: 2},
	})
}

// routeStyle is a way to write links on a site that drops number prefixes.
type routeStyle struct {
	base, ending string
	// start returns the URL at which a relative link on a page starts. If nil, links start at the root.
	start func(page string) string
}

var routeStyles = []routeStyle{
	{base: "/", ending: "#one"},
	{base: "/docs/latest/", ending: "/"},
	{start: path.Dir},
	{start: path.Dir, ending: ".html"},
	{start: path.Clean, ending: "/"},
}

var withoutNumbers = strings.NewReplacer("01-", "", "02-", "").Replace

func (s routeStyle) write(t fixture.T, page, target string) string {
	if s.start == nil {
		return s.base + withoutNumbers(target) + s.ending
	}
	relative, err := filepath.Rel(s.start(withoutNumbers(page)), withoutNumbers(target))
	fixture.NoError(t, err)
	return filepath.ToSlash(relative) + s.ending
}

// follow returns the URL that a browser would reach, or "" if the link has lost its style.
func (s routeStyle) follow(page, link string) string {
	link, hasBase := strings.CutPrefix(link, s.base)
	link, hasEnding := strings.CutSuffix(link, s.ending)
	switch {
	case !hasBase || !hasEnding || path.IsAbs(link):
		return ""
	case s.start == nil:
		return link
	}
	return path.Join(s.start(withoutNumbers(page)), link)
}

// The links are judged by the site's own scheme of URLs, and not by the resolver.
func TestMovesKeepRoutesInTheirStyle(t *testing.T) {
	destination := regexp.MustCompile(`\]\((.*?)\)`)
	fixture.Check(t, func(t *rapid.T) {
		style := rapid.SampledFrom(routeStyles).Draw(t, "style")
		files := emptyFiles(rapid.SampledFrom([]string{"next.config.js", "unmarked"}).Draw(t, "marker"))
		pages := []string{"a", "g/b", "g/02-c", "g/deep/d", "01-h/e"}
		targetsOf := func(i int) []string { return []string{pages[(i+1)%len(pages)], pages[(i+2)%len(pages)]} }
		for i, page := range pages {
			links := fixture.Map(targetsOf(i), func(target string) string { return style.write(t, page, target) })
			files["content/"+page+".md"] = "## One\n\n" + linksTo(strings.Join(links, " "))
		}
		moved := rapid.IntRange(0, len(pages)-1).Draw(t, "page")
		to := rapid.SampledFrom([]string{"", "g/", "x/y/", "01-h/"}).Draw(t, "folder") +
			rapid.SampledFrom([]string{"n", "02-n", path.Base(pages[moved])}).Draw(t, "name")
		if to == pages[moved] {
			t.Skip("no move")
		}
		plan, err := planned(t, files, "content/"+pages[moved]+".md", "content/"+to+".md")
		fixture.NoError(t, err)
		files = carriedOut(t, files, plan)
		pages[moved] = to
		for i, page := range pages {
			text := files["content/"+page+".md"]
			reached := fixture.Map(destination.FindAllStringSubmatch(text, -1), func(groups []string) string {
				return style.follow(page, groups[1])
			})
			fixture.Equal(t, page+": "+text, reached, fixture.Map(targetsOf(i), withoutNumbers))
		}
	})
}

func TestMovesOnALikelySite(t *testing.T) {
	for _, test := range []struct{ files, links, from, to, want string }{
		{"next.config.js public/art/a.png", "/art/a.png", "public/art/a.png", "public/b/a.png", "/b/a.png"},
		{"next.config.js content/b.md", "/b/", "content/b.md", "content/x/index.md", "/x/"},
		{"next.config.js content/x/b.md", "/x/b", "content/x", "content/y", "/y/b"},
		{"next.config.js content/fr/b.md", "/fr/b", "content/fr/b.md", "content/fr/c.md", "/fr/c"},
		{"next.config.js content/b.md", "/b", "content/b.md", "notes/b.md", "/notes/b.md"},
		{"next.config.js content/x/b.png", "x/b.png", "content/x/b.png", "content/y/x/b.png", "y/x/b.png"},
		{"next.config.js content/pears/b.md", "/pear/b", "content/pears/b.md", "content/pears/c.md", "/pear/c"},
		{"next.config.js content/v1/b.md content/v2/b.md", "/b", "content/v2/b.md", "content/v2/c.md", "/c"},
		{"docfx.json x/b.md", "~/x/b.md", "x/b.md", "y/c.md", "~/y/c.md"},
		{"writerside.cfg x/b.md", "b.html", "x/b.md", "y/c.md", "c.html"},
		{"writerside.cfg content/b.md", "b.html", "content/b.md", "y/c.md", "c.html"},
	} {
		files := emptyFiles(test.files)
		files["content/a.md"] = linksTo(test.links)
		plan, err := planned(t, files, test.from, test.to)
		fixture.NoError(t, err)
		fixture.Equal(t, test.links, carriedOut(t, files, plan)["content/a.md"], linksTo(test.want))
	}
}

// Under a base that is not known, one name alone is no route, so a move cannot write one.
func TestAMoveKeepsTheBaseOrIsRefused(t *testing.T) {
	files := emptyFiles("next.config.js content/x/b.md")
	files["content/a.md"] = linksTo("/orchard/x/b")
	if _, err := planned(t, files, "content/x/b.md", "content/c.md"); err == nil {
		t.Error("the move was planned, and would write a file's path")
	}
	files["package.json"] = `{"name": "@fruit/orchard-docs"}`
	plan, err := planned(t, files, "content/x/b.md", "content/c.md")
	fixture.NoError(t, err)
	fixture.Equal(t, "the project's name", carriedOut(t, files, plan)["content/a.md"], linksTo("/orchard/c"))
}

func FuzzLikelyRoute(f *testing.F) {
	f.Add("01-a/(x)/index.fr", "../v1.2/_b/index.html#c", "slug: a/b")
	f.Add("2024-05-06-a", "@/", "permalink: /")
	f.Fuzz(func(t *testing.T, name, destination, frontMatter string) {
		page := path.Join("content", path.Clean("/"+name)+".md")
		text := "---\n" + frontMatter + "\n---\n" + linksTo(destination)
		if strings.Contains(page, "/.") || strings.ContainsAny(page, "\x00\\") || !utf8.ValidString(page+text) {
			t.Skip()
		}
		files := fixture.Files{"next.config.js": "", "content/b.md": text, page: text}
		plan, err := planned(t, files, "content/b.md", "content/moved/c.md")
		if err == nil {
			fixture.Equal(t, "files", len(carriedOut(t, files, plan)), len(files))
		}
	})
}

// Each page has links from the root, from its URL, and to a name that every folder has.
func BenchmarkLikelyRoutes(b *testing.B) {
	for _, pages := range []int{200, 2_000, 20_000} {
		for _, marker := range []string{"next.config.js", "unmarked"} {
			b.Run(fmt.Sprint(marker, "/", pages), func(b *testing.B) {
				files := fixture.Files{marker: ""}
				for i := range pages {
					next := (i + 21) % pages
					links := fmt.Sprintf("/s%d/p%d#one ../p%[2]d/ /p%[2]d", next/20, next%20)
					files[fmt.Sprintf("content/s%d/p%d.md", i/20, i%20)] = "## One\n\n" + linksTo(links)
				}
				benchmarkValidate(b, files, validator.Request{FindingsOnly: true})
			})
		}
	}
}
