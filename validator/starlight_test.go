package validator_test

import (
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
)

const (
	starlightStart = "import starlight from '@astrojs/starlight'\nexport default {integrations: [starlight("
	starlightEnd   = ")]}"
	starlightDocs  = "src/content/docs/"
)

// astroConfig returns a config with some imports, options of Starlight and settings of Astro.
func astroConfig(imports, options, settings string) string {
	return imports + "\n" + starlightStart + "{" + options + "})], " + settings + "}"
}

func TestStarlightSettings(t *testing.T) {
	const a, b = starlightDocs + "a.mdx", starlightDocs + "b.md"
	withB := fixture.Files{b: "## One"}
	astro := func(version string) fixture.Files {
		return fixture.Files{"package.json": `{"dependencies": {"astro": "` + version + `"}}`}
	}
	checkSettings(t, "astro.config.mjs", "", a, []settingTest{
		{
			name: "a link to a file", config: astroConfig("", "", ""), files: withB,
			text: "[a](b.md) [a](../b/#one) [a](/c/)", want: "broken-on-site " + b + " file-not-found",
		},
		{
			name: "a neighbour on the host", config: astroConfig("", "", "base: '/docs'"), files: withB,
			text: "[a](/b/) [a](/shop/) [a](/)", want: "file-not-found unchecked unchecked",
		},
		{
			name: "a computed base", config: astroConfig("", "", "base: make(1)"), files: withB,
			text: "[a](../b/) [a](/docs/b/)", want: b + " unchecked",
		},
		{
			name: "no last slash, on an unknown host", config: astroConfig("", "", "trailingSlash: 'never'"),
			files: withB, text: "[a](/b) [a](./c) [a](./b) [a](../b)", want: b + " file-not-found " + b + " unchecked",
		},
		{
			name:   "no last slash, on an adapter's host",
			config: astroConfig("", "", "trailingSlash: 'never', adapter: v()"),
			files:  withB, text: "[a](./b)", want: b,
		},
		{
			name:   "Astro's own locales",
			config: astroConfig("", "", "i18n: {defaultLocale: 'en', locales: ['en', {path: 'french'}]}"),
			files:  withB, text: "[a](/french/b/) [a](/en/b/)", want: b + " file-not-found",
		},
		{
			name: "computed locales", config: astroConfig("", "locales: make(1)", ""), files: withB,
			text: "[a](/fr/b/) [a](/fr/c/)", want: b + " file-not-found",
		},
		{
			name: "a redirect wins over a page", config: astroConfig("", "", "redirects: {'/b': '/a/?x'}"),
			files: withB, text: "[a](/b/)", want: a,
		},
		{
			name: "redirects in a circle", config: astroConfig("", "", "redirects: {'/c': '/d', '/d': '/c'}"),
			text: "[a](/c/)", want: "file-not-found",
		},
		{
			name: "computed redirects", config: astroConfig("", "", "redirects: {...more(1)}"),
			text: "[a](/c/)", want: "unchecked",
		},
		{
			name: "an own loader", config: astroConfig("", "", ""),
			files: fixture.Files{"src/content.config.ts": "docs: defineCollection({loader: docsLoader({generateId})})"},
			text:  "[a](/B/)", want: "unchecked",
		},
		{
			name: "middleware on a server", config: astroConfig("", "", "adapter: node()"),
			files: fixture.Files{"src/middleware.ts": "return context.redirect(to)"},
			text:  "[a](/c/)", want: "unchecked",
		},
		{
			name: "a route for the Markdown of each page", config: astroConfig("", "", ""),
			files: fixture.Files{"src/pages/[...slug].md.ts": "", b: ""},
			text:  "[a](/b.md) [a](/c.md) [a](/c/)", want: "file-not-found file-not-found unchecked",
		},
		{
			name: "an own route over pages", config: astroConfig("", "", ""),
			files: fixture.Files{"src/pages/cli/[...slug].astro": "", starlightDocs + "cli/run.md": "", b: ""},
			text:  "[a](/cli/run/#flag) [a](/b/#flag)", want: "anchor-not-found unchecked",
		},
		{
			name: "a page of Markdoc", config: astroConfig("", "", ""),
			files: fixture.Files{starlightDocs + "c.mdoc": ""}, text: "[a](/c/)", want: starlightDocs + "c.mdoc",
		},
		{
			name:   "a blog",
			config: astroConfig("import blog from 'starlight-blog'", "plugins: [blog({prefix: 'news'})]", ""),
			text:   "[a](/news/tags/x/) [a](/news/2/) [a](/news/gone/) [a](/blog/)",
			want:   "file-not-found file-not-found unchecked unchecked",
		},
		{
			name:   "an API",
			config: astroConfig("import api from 'starlight-openapi'", "plugins: [api([{base: 'api/v1'}])]", ""),
			text:   "[a](/api/v1/operations/x/) [a](/api/v2/)", want: "file-not-found unchecked",
		},
		{
			name:   "a plugin that code adds",
			config: astroConfig("import llms from 'starlight-llms-txt'", "plugins: on ? [llms()] : []", ""),
			text:   "[a](/llms-full.txt) [a](/c/)", want: "file-not-found unchecked",
		},
		{
			name: "an injected route",
			config: astroConfig("",
				"plugins: [{hooks: {setup() { injectRoute({pattern: '/og/[x]', entrypoint}) }}}]", ""),
			text: "[a](/og/a) [a](/c/)", want: "file-not-found unchecked",
		},
		{
			name: "links to files",
			config: astroConfig("import links from 'astro-rehype-relative-markdown-links'", "",
				"markdown: {rehypePlugins: [[links, {}]]}"),
			files: withB, text: "[a](./b.md#one) [a](./c.md)", want: b + " file-not-found",
		},
		{
			name:   "an own plugin for links",
			config: astroConfig("import fix from './fix'", "", "markdown: {remarkPlugins: [fix]}"),
			files:  fixture.Files{"fix.js": "export default () => n => { n.url = n.url.replace('.md', '') }", b: ""},
			text:   "[a](./b.md) [a](/c/) [a](#gone)", want: b + " anchor-not-found unchecked",
		},
		{
			name:   "an own plugin that adds one for links",
			config: astroConfig("import add from './add'", "plugins: [add()]", ""),
			files: fixture.Files{
				"add.js": "import fix from './fix.js'\n" +
					"export default function add() { return use({remarkPlugins: [fix]}) }",
				"fix.js": "export default () => n => { n.url = n.url.replace('.md', '') }", b: "",
			},
			text: "[a](./b.md)", want: b,
		},
		{
			name:   "an own plugin for includes",
			config: astroConfig("import add from './include'", "", "markdown: {remarkPlugins: [add]}"),
			files:  fixture.Files{"include.js": "export default () => n => {}"},
			text:   "[a](#added)", want: "unchecked",
		},
		{
			name: "ids of Astro 5", config: astroConfig("", "", ""), files: astro("^5.1.0"),
			text: "## A <B/>\n## C --- d\n[a](#a) [a](#c-----d) [a](#a-)", want: a + " " + a + " broken-on-site",
		},
		{
			name: "ids of an unknown version", config: astroConfig("", "", ""), files: astro("file:../astro"),
			text: "## A <B/>\n[a](#a)", want: "unchecked",
		},
		{
			name: "no smart dashes", config: astroConfig("", "", "markdown: {smartypants: false}"), files: astro("6"),
			text: "## A--b\n[a](#a--b) [a](#ab)", want: a + " anchor-not-found",
		},
		{
			name:   "explicit ids",
			config: astroConfig("", "", "markdown: {processor: satteri({features: {headingAttributes: true}})}"),
			files:  fixture.Files{b: "## One {#own}"}, text: "[a](/b/#own)", want: b,
		},
		{
			name: "a component with ids", config: astroConfig("", "", ""),
			files: fixture.Files{"src/List.astro": "<h2 id={name} />"},
			text:  "import List from '~/List.astro'\n\n[a](#x)", want: "unchecked",
		},
		{
			name: "a component without", config: astroConfig("", "", ""),
			files: fixture.Files{"src/Box.astro": "<slot />"},
			text:  "import Box from '~/Box.astro'\n\n[a](#x) [a](#tab-panel-3)", want: "anchor-not-found unchecked",
		},
		{
			name: "an alias of Vite's", config: astroConfig("", "", "vite: {resolve: {alias: {art: make(1)}}}"),
			text: "![a](art/a.png) ![a](other/a.png)", want: "file-not-found unchecked",
		},
		{
			name: "front matter", config: astroConfig("", "", ""), files: fixture.Files{b: "", "src/p.png": ""},
			text: "---\nbanner:\n  content: <a href=\"/c/\">C</a>\nhero:\n  image: {file: ../../p.png}\n" +
				"prev: {link: 'https://a.example'}\nnext: {link: \"/b/\"}\n---\n",
			want: "file-not-found src/p.png " + b,
		},
		{
			name: "Astro without Starlight", config: "// import starlight from '@astrojs/starlight'\nexport default {}",
			files: withB, text: "[a](b.md)", want: b,
		},
	})
}

func TestMoveOnStarlightKeepsEachStyle(t *testing.T) {
	const page = "---\nhero:\n  image:\n    file: ../../art/p.png\nnext:\n  link: /old/\n---\n" +
		"import p from '~/art/p.png'\nimport Box from '~/art/Box.astro'\n\n![a](~/art/p.png) [a](/fr/old/#x)\n"
	files := fixture.Files{
		"astro.config.mjs":       astroConfig("", "locales: {root: {}, fr: {}}", ""),
		"tsconfig.json":          `{"compilerOptions": {"paths": {"~/*": ["./src/*"],}}} // with a comment`,
		"src/art/p.png":          "",
		"src/art/Box.astro":      "",
		starlightDocs + "old.md": "## X",
		starlightDocs + "a.mdx":  page,
	}
	moves := map[string]string{"src/art": "src/pics", starlightDocs + "old.md": starlightDocs + "New One.md"}
	for from, to := range moves {
		plan, err := planned(t, files, from, to)
		fixture.NoError(t, err)
		files = carriedOut(t, files, plan)
	}
	want := strings.NewReplacer("art", "pics", "old", "new-one").Replace(page)
	fixture.Equal(t, "page", files[starlightDocs+"a.mdx"], want)
}

func FuzzStarlight(f *testing.F) {
	f.Add(astroConfig("", "locales: {fr: {}}, defaultLocale: 'fr'", "redirects: {'/[...a]': '/b/[...a]'}"),
		"---\nprev: &a {link: /b/}\nnext: *a\nbanner:\n  content: <a href='b'>\n---\nimport {Content} from '~/b.md'")
	f.Add(astroConfig("import a from 'starlight-blog'", "plugins: [a(), [], null]",
		"markdown: {remarkPlugins: [[], 1]}"), "")
	f.Add(starlightStart+starlightEnd, "---\nslug: ../..\nhero: [\n---")
	f.Fuzz(func(t *testing.T, config, text string) {
		survives(t, fixture.Files{
			"astro.config.mjs": config, "tsconfig.json": config, starlightDocs + "a.mdx": text,
			starlightDocs + "b.md": "[a](/a/#b) [a](/c/d) ![a](~/e.png)",
		})
	})
}

// survives fails if a check of the files panics, in the scanner too.
func survives(t *testing.T, files fixture.Files) {
	t.Helper()
	for _, text := range files {
		if strings.HasPrefix(text, "-> ") {
			t.Skip("a symlink")
		}
	}
	for _, file := range validate(t, files, parser.Mixed).Files {
		if strings.Contains(file.Message, "parser failed") {
			t.Error(file.Message)
		}
	}
}
