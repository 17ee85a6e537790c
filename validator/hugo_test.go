package validator_test

import (
	"maps"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

// settingTest is a site with one setting, and a page whose verdicts depend on that.
type settingTest struct {
	name, config string
	files        fixture.Files
	text         string
	want         string // as from verdictsIn
}

// checkSettings puts each test's config, after a prefix, and its text in the named files.
func checkSettings(t *testing.T, config, prefix, page string, tests []settingTest) {
	t.Helper()
	for _, test := range tests {
		files := fixture.Files{config: prefix + test.config, page: test.text}
		maps.Copy(files, test.files)
		fixture.Equal(t, test.name, verdictsIn(t, files, page), test.want)
	}
}

func TestHugosSettings(t *testing.T) {
	checkSettings(t, "hugo.toml", "", "content/a.md", []settingTest{
		{
			name:   "a mount's files",
			config: "[[module.mounts]]\nsource = 'content'\ntarget = 'content'\nfiles = ['! d/*', '! **/x.md']",
			files:  fixture.Files{"content/d/s/c.md": "", "content/g/x.md": "", "content/g/y.md": ""},
			text:   "[a](/d/s/c/) [a](/g/x/) [a](/g/y/)",
			want:   "file-not-found file-not-found content/g/y.md",
		},
		{
			name: "includeFiles come before excludeFiles",
			config: "[[module.mounts]]\nsource = 's'\ntarget = 'static'\nincludeFiles = 'd/**'\n" +
				"excludeFiles = '**.png'",
			files: fixture.Files{"s/d/c.png": "", "s/e.svg": ""},
			text:  "[a](/d/c.png) [a](/e.svg)",
			want:  "s/d/c.png file-not-found",
		},
		{
			name: "of the host's redirects the first wins, however much of the URL it spells out",
			files: fixture.Files{
				"static/_redirects": "/a/* /none/:splat\n/a/b/* /\n/c/d/* /none/:splat\n/c/* /\n/e/f/* /",
			},
			text: "[a](/a/b/x) [a](/c/d/x) [a](/c/x) [a](/e/f)",
			want: "file-not-found file-not-found unchecked unchecked",
		},
		{
			name:   "a folder in ignoreFiles",
			config: "ignoreFiles = ['content/d$']",
			files:  fixture.Files{"content/d/b.md": "", "content/dd.md": ""},
			text:   "[a](/d/b/) [a](/dd/)",
			want:   "file-not-found content/dd.md",
		},
		{
			name:   "staticDir replaces static",
			config: "staticDir = 's'\nstaticDir1 = 't'",
			files:  fixture.Files{"static/x.png": "", "t/y.png": ""},
			text:   "[a](/x.png) [a](/y.png)",
			want:   "file-not-found t/y.png",
		},
		{
			name:   "no aliases",
			config: "disableAliases = true",
			files:  fixture.Files{"content/b.md": "---\naliases: [/o]\n---\n"},
			text:   "[a](/o/)",
			want:   "file-not-found",
		},
		{
			name:   "aliases for the host",
			config: "disableAliases = true\noutputs.home = ['html', 'redirects']",
			files:  fixture.Files{"content/b.md": "---\naliases: [/o]\n---\n"},
			text:   "[a](/o/) [a](/p/)",
			want:   "file-not-found unchecked",
		},
		{
			name:   "ugly aliases and slugs with a dot",
			config: "uglyURLs.d = true",
			files: fixture.Files{
				"content/d/b.md": "---\naliases: [/o]\n---\n",
				"content/c.md":   "---\nslug: c.json\n---\n",
			},
			text: "[a](/o.html) [a](/o/) [a](/c.json/)",
			want: "content/d/b.md file-not-found content/c.md",
		},
		{
			name: "a config's cascade",
			config: "[[cascade]]\ndraft = true\ntarget.path = '/d/**'\n[[cascade]]\nurl = " +
				"'/z/:contentbasename'\ntarget = {kind = 'page', path = '/e/*'}",
			files: fixture.Files{
				"content/d/_index.md": "",
				"content/d/b.md":      "",
				"content/d/c.md":      "---\ndraft: false\n---\n",
				"content/e/f.md":      "",
			},
			text: "[a](/d/) [a](/d/b/) [a](/d/c/) [a](/z/f/)",
			want: "content/d/_index.md file-not-found content/d/c.md content/e/f.md",
		},
		{
			name: "a section's cascade",
			files: fixture.Files{
				"content/d/_index.md": "---\ncascade: {build: {render: link}}\n---\n",
				"content/d/b.md":      "",
			},
			text: "[a](/d/b/)",
			want: "file-not-found",
		},
		{
			name:   "other names of dates",
			config: "permalinks.p = '/:year/:contentbasename'",
			files: fixture.Files{
				"content/b.md":   "---\nunpublishdate: 2001-01-01\n---\n",
				"content/c.md":   "---\npubdate: 2999-01-01\n---\n",
				"content/p/d.md": "---\nlastmod: 2003-01-01\n---\n",
			},
			text: "[a](/b/) [a](/c/) [a](/2003/d/)",
			want: "file-not-found file-not-found content/p/d.md",
		},
		{
			name:   "a date under its own key",
			config: "permalinks.p = '/:year/:slug'\nfrontmatter.date = ['made']",
			files:  fixture.Files{"content/p/d.md": "---\nmade: 2003-01-01\nslug: s\n---\n"},
			text:   "[a](/2003/s/)",
			want:   "content/p/d.md",
		},
		{
			name:   "a date from Git",
			config: "permalinks.p = '/:year/:slug'\nfrontmatter.date = [':git']",
			text:   "[a](/2003/s/)",
			want:   "unchecked",
		},
		{
			name:   "permalinks of a subsection, and a section with no file",
			config: "permalinks.page = {'d/s' = '/deep/:contentbasename', box = '/:sectionslug/:contentbasename'}",
			files:  fixture.Files{"content/d/s/b.md": "", "content/box/c.md": ""},
			text:   "[a](/deep/b/) [a](/boxes/c/)",
			want:   "content/d/s/b.md content/box/c.md",
		},
		{
			name:   "pagination",
			config: "pagination.path = 'seite'",
			files:  fixture.Files{"content/d/b.md": ""},
			text:   "[a](/d/seite/2/) [a](/seite/3) [a](/d/page/2/) [a](/d/b/seite/2/) [a](/e/seite/2/)",
			want:   "file-not-found file-not-found file-not-found unchecked unchecked",
		},
		{
			name:   "Markdown output",
			config: "outputs.page = ['html', 'markdown']",
			files:  fixture.Files{"content/b.md": ""},
			text:   "[a](/b/index.md) [a](/c/index.md)",
			want:   "file-not-found unchecked",
		},
		{
			name: "an output format of the site's own",
			config: "outputs.section = ['html', 'print']\noutputFormats.print = {mediaType = " +
				"'text/html', path = '_print'}",
			files: fixture.Files{"content/d/b.md": ""},
			text:  "[a](/_print/d/) [a](/d/index.xml)",
			want:  "file-not-found unchecked",
		},
		{
			name:   "kinds that are not built",
			config: "disableKinds = ['section', 'term']",
			files:  fixture.Files{"content/d/_index.md": "", "content/d/b.md": ""},
			text:   "[a](/d/) [a](/d/b/) [a](/tags/x/)",
			want:   "file-not-found content/d/b.md file-not-found",
		},
		{
			name:   "the default language is the lightest",
			config: "languages = {de.weight = 2, fr.weight = 1}",
			files:  fixture.Files{"content/b.md": "", "content/b.de.md": ""},
			text:   "[a](/b/) [a](/de/b/)",
			want:   "content/b.md content/b.de.md",
		},
		{
			name: "a host for each language",
			config: "languages.en = {baseURL = 'https://x.test/', contentDir = 'en'}\nlanguages.fr = " +
				"{baseURL = 'https://y.test/d/', contentDir = 'content'}",
			files: fixture.Files{"content/b.md": "", "en/b.md": "", "static/s.png": ""},
			text:  "[a](/d/b/) [a](/d/s.png)",
			want:  "content/b.md static/s.png",
		},
		{
			name:   "versions",
			config: "versions.v1 = {}",
			text:   "[a](/v1/b/)",
			want:   "unchecked",
		},
		{
			name:   "a theme's content and merged settings",
			config: "theme = 't'\npermalinks._merge = 'deep'",
			files: fixture.Files{
				"themes/t/content/d/b.md": "",
				"themes/t/hugo.toml":      "permalinks.d = '/q/:contentbasename'",
			},
			text: "[a](/q/b/)",
			want: "themes/t/content/d/b.md",
		},
		{
			name:   "a module that is not here",
			config: "[[module.imports]]\npath = 'x.test/m'\nmounts = [{source = 'docs', target = 'content/m'}]",
			text:   "[a](/m/b/) [a](/n/b/)",
			want:   "file-not-found unchecked",
		},
		{
			name:   "no automatic ids",
			config: "markup.goldmark.parser.autoHeadingID = false",
			text:   "## B\n## C {#d}\n[a](#b) [a](#d)",
			want:   "broken-on-site content/a.md",
		},
		{
			name:   "no attributes on headings",
			config: "markup.goldmark.parser.attribute.title = false",
			text:   "## C {#d}\n[a](#d) [a](#c-d)",
			want:   "broken-on-site content/a.md",
		},
		{
			name: "footnotes are numbered",
			text: "x[^b]\n\n[^b]: y\n\n[a](#fn:1) [a](#fn:b)",
			want: "content/a.md anchor-not-found",
		},
		{
			name:   "ids of lines of code",
			config: "markup.highlight.anchorLineNos = true",
			text:   "[a](#hl-0-1) [a](#gone)",
			want:   "anchor-not-found unchecked",
		},
		{
			name:  "a hook that makes its own ids",
			files: fixture.Files{"layouts/_markup/render-heading.html": `<h2 id="{{ md5 .Text }}">`},
			text:  "[a](#gone)",
			want:  "unchecked",
		},
		{
			name:  "addresses in shortcodes",
			files: fixture.Files{"content/b.md": "", "static/i.png": ""},
			text: `{{< button href="/b/" >}} {{< button href="/c/" >}} {{< button ` +
				`href="https://x.test" >}} {{< figure link="i.png" src="/i.png" >}}`,
			want: "content/b.md file-not-found static/i.png static/i.png",
		},
		{
			name:  "a shortcode that links to another site",
			files: fixture.Files{"layouts/shortcodes/repo.html": `<a href="https://x.test/{{ .Get "href" }}">`},
			text:  `{{< repo href="a.go" >}} {{< button href="b.go" >}}`,
			want:  "file-not-found unchecked",
		},
		{
			name:   "above the root of a known host",
			config: "baseURL = 'https://x.test/'",
			files:  fixture.Files{"content/b.md": ""},
			text:   "[a](../../b/) [a](../../c/)",
			want:   "content/b.md file-not-found",
		},
	})
}
