package validator_test

import (
	"maps"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

const (
	jekyll4     = "gem 'jekyll', '~> 4.3'"
	frontMatter = "---\n---\n"
)

func TestWhichConfigsAreJekylls(t *testing.T) {
	const onSite, onGitHub = "broken-on-site", "CONTRIBUTING.md"
	tests := []settingTest{
		{name: "only a theme", config: "theme: jekyll-theme-slate\ntitle: T", want: onGitHub},
		{name: "a layout", files: fixture.Files{"_layouts/default.html": ""}, want: onSite},
		{name: "a home page", files: fixture.Files{"index.html": frontMatter}, want: onSite},
		{name: "a Gemfile", files: fixture.Files{"Gemfile": "gem 'github-pages'"}, want: onSite},
		{name: "a permalink", config: "permalink: /:title.html", want: onSite},
		{name: "turned off", config: "baseurl: /b", files: fixture.Files{".nojekyll": ""}, want: onGitHub},
		{name: "Hexo", config: "permalink: :title/\nsource_dir: source", want: onGitHub},
		{name: "Jupyter Book", config: "baseurl: /b", files: fixture.Files{"_toc.yml": ""}, want: onGitHub},
	}
	for i := range tests {
		tests[i].text = "[a](CONTRIBUTING.md#one)"
		files := fixture.Files{"CONTRIBUTING.md": "## One"}
		maps.Copy(files, tests[i].files)
		tests[i].files = files
	}
	checkSettings(t, "_config.yml", "", "a.md", tests)
}

func TestJekyllsSettings(t *testing.T) {
	checkSettings(t, "_config.yml", "baseurl: ''\n", "a.md", []settingTest{
		{
			name:   "source and includes_dir",
			config: "source: .\nincludes_dir: parts",
			files:  fixture.Files{"parts/i.md": "## I"},
			text:   "{% include i.md %}\n\n[a](#i)",
			want:   "parts/i.md parts/i.md",
		},
		{
			name:   "variables",
			config: "docs: /d\nrepo: https://example.org/r\nurl: https://example.org",
			files:  fixture.Files{"d/b.md": ""},
			text: "---\nnext: d\n---\n[a]({{ site.url }}{{ site.docs }}/b) [a]({{ page.next }}/b) " +
				"[a]({{ site.repo }}/x) " +
				"[a]({{ '/b' | prepend: site.docs }}) [a]({{ site.docs }}/gone) [a]({{ site.unset }}/d/b) " +
				"[a]({{ site.unset }}/gone) [a]({{ root }}/d/b) [a]({{ '/d/b' | upcase }})",
			want: "d/b.md d/b.md d/b.md file-not-found d/b.md unchecked unchecked unchecked",
		},
		{
			name: "definitions with Liquid, in an include",
			files: fixture.Files{
				"_includes/refs.md": "[b]: {{ site.baseurl }}/b.html\n[c]: {% link c.md %}", "b.md": "",
			},
			text: "[a][b]\n\n{% include refs.md %}",
			want: "file-not-found b.md _includes/refs.md",
		},
		{
			name:  "a remark after a label that an include defines",
			files: fixture.Files{"_includes/refs.md": "[b]: https://example.org"},
			text:  "[a][b](remark)\n\n{% include refs.md %}",
			want:  "_includes/refs.md",
		},
		{
			name: "labels and headings that a loop makes",
			text: "[a][1] [a](#x)\n\n{% for n in list %}\n## {{ n }}\n\n[{{ n }}]: /\n{% endfor %}",
			want: "unchecked unchecked",
		},
		{
			name: "a heading with a variable",
			text: "## {{ site.title }} notes\n[a](#my-notes) [a](#gone)",
			want: "anchor-not-found unchecked",
		},
		{name: "an id with a combining mark", text: "## T {#e\u0301}\n[a](#e\u0301)", want: "a.md"},
		{
			name: "a fence between raw tags",
			text: "{% raw %}```\n[a](gone.md) {% link gone.md %}\n```{% endraw %}\n## B\n[a](#b)",
			want: "a.md",
		},
		{
			name:  "Markdown in raw HTML is checked for GitHub's readers",
			files: fixture.Files{"b.md": ""},
			text:  "<details>\n\n[a](b.md) [a](gone.md)\n\n</details>",
			want:  "b.md file-not-found",
		},
		{
			name:  "a base that the deploy may add",
			files: fixture.Files{"d/b.md": ""},
			text:  "[a](/d/gone.html) [a](/gone/x.html) [a](/repo/d/b.html)",
			want:  "file-not-found file-not-found unchecked",
		},
		{
			name:   "a time zone",
			config: "timezone: UTC",
			files:  fixture.Files{"_posts/2020-08-04-n.md": "---\ndate: 2020-08-04 23:30:00 -0800\n---\n"},
			text:   "[a](/2020/08/05/n) [a](/2020/08/04/n) [a]({% post_url 2020-08-04-n %})",
			want:   "_posts/2020-08-04-n.md file-not-found _posts/2020-08-04-n.md",
		},
		{
			name:   "future and unpublished",
			config: "future: true\nunpublished: true\npermalink: none",
			files:  fixture.Files{"_posts/2999-01-01-n.md": "---\npublished: false\n---\n"},
			text:   "[a](/n.html)",
			want:   "_posts/2999-01-01-n.md",
		},
		{
			name:   "kramdown's options",
			config: "kramdown: {input: kramdown, auto_id_prefix: p-, footnote_prefix: f}",
			text:   "## 1 B\nx[^n]\n\n[^n]: y\n\n[a](#p-b) [a](#fn:fn) [a](#1-b)",
			want:   "a.md a.md broken-on-site",
		},
		{
			name:   "another parser",
			config: "markdown: Pandoc",
			files:  fixture.Files{"Gemfile": jekyll4},
			text:   frontMatter + "[a](#gone)",
			want:   "unchecked",
		},
		{
			name:  "render_with_liquid",
			files: fixture.Files{"Gemfile": jekyll4},
			text:  "---\nrender_with_liquid: false\n---\n{% link gone.md %} [a](gone.md)",
			want:  "file-not-found",
		},
		{
			name:   "relative links turned off",
			config: "relative_links: {enabled: false}",
			files:  fixture.Files{"b.md": frontMatter},
			text:   "[a](b.md)",
			want:   "broken-on-site",
		},
		{
			name:   "originals that are removed",
			config: "optional_front_matter: {remove_originals: true}",
			files:  fixture.Files{"b.md": ""},
			text:   `[a](b.md) <a href="b.md">`,
			want:   "b.md broken-on-site",
		},
		{
			name:   "a theme",
			config: "remote_theme: o/t",
			text:   "![a](/assets/gone.png) [a](/assets/main.css)\n\n{% include toc.html %}",
			want:   "file-not-found unchecked unchecked",
		},
		{
			name:   "pages of plugins",
			config: "paginate: 5\njekyll-archives: {permalinks: {tag: '/t/:name/'}}",
			text:   "[a](/gone.html) [a](/page2/) [a](/t/x/) [a](/2020/03/)",
			want:   "file-not-found unchecked unchecked unchecked",
		},
		{
			name: "a hook that adds ids",
			files: fixture.Files{
				"Gemfile":       jekyll4,
				"_plugins/p.rb": "Hooks.register(:pages, :pre_render) { |p| p.content += '{: #x}' }",
			},
			text: frontMatter + "[a](/gone/) [a](#x)",
			want: "file-not-found unchecked",
		},
		{
			name:  "a plugin's placeholder",
			files: fixture.Files{"b.md": "---\npermalink: /s/:number\n---\n"},
			text:  "[a](/gone.html) [a](/s/1)",
			want:  "file-not-found unchecked",
		},
		{
			name:  "the site's own plugin",
			files: fixture.Files{"Gemfile": jekyll4, "_plugins/p.rb": "site.pages << Tag.new(site)"},
			text:  frontMatter + "[a](gone.md) [a](#gone) [a](/tag/x/)",
			want:  "file-not-found anchor-not-found unchecked",
		},
	})
}

func TestAPathOnJekyllMayClimbAboveTheHost(t *testing.T) {
	files := fixture.Files{
		"_config.yml": "baseurl:", "d/a.md": "---\npermalink: /a\n---\n<img src='../p.png'>", "p.png": "",
	}
	fixture.Equal(t, "with no known base", verdictsIn(t, files, "d/a.md"), "unchecked")
	files["CNAME"] = "example.org"
	fixture.Equal(t, "on its own domain", verdictsIn(t, files, "d/a.md"), "p.png")
}

func TestJekyllsTagsFollowAMove(t *testing.T) {
	const text = frontMatter + "[a]({%- post_url 2020-01-02-p -%}#one)\n\n{% include i.md x=1 %}\n" +
		"{% include_relative _j.md %}\n\n```\n{% link _posts/2020-01-02-p.md %}\n```\n\n" +
		"[u]: {{ site.baseurl }}/2020/01/02/p.html\n"
	files := fixture.Files{
		"_config.yml": "", "Gemfile": jekyll4, "a.md": text,
		"_posts/2020-01-02-p.md": "## One", "_includes/i.md": "", "_j.md": "",
	}
	for from, to := range map[string]string{
		"_posts/2020-01-02-p.md": "_posts/x/2021-03-04-q.md", "_includes/i.md": "_includes/d/k.md", "_j.md": "d/_j.md",
	} {
		plan, err := planned(t, files, from, to, validator.WithFlavor(parser.Mixed))
		fixture.NoError(t, err)
		files = carriedOut(t, files, plan)
	}
	fixture.Equal(t, "a.md", files["a.md"], frontMatter+"[a]({%- post_url 2021-03-04-q -%}#one)\n\n"+
		"{% include d/k.md x=1 %}\n"+
		"{% include_relative d/_j.md %}\n\n```\n{% link _posts/x/2021-03-04-q.md %}\n```\n\n"+
		"[u]: {{ site.baseurl }}/2021/03/04/q.html\n")
}
