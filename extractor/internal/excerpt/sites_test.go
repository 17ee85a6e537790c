package excerpt_test

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// In each site below, a section of sourcePage is copied to hostOnSite, which is another page
// of the site, and to hostOffSite, which is on no site.
const (
	sourcePage  = "site/docs/guide/source.md"
	hostOnSite  = "site/docs/other/deep/host.md"
	hostOffSite = "notes/host.md"
)

// rebased is a link as it is written in sourcePage, and as it should be in each copy.
type rebased struct {
	written, onSite, offSite string
	// packOnSite is set where a pack differs from onSite. A pack knows only its folder, and
	// so has no URL of its own for a relative URL to start from.
	packOnSite string
}

var sites = map[string]struct {
	files fixture.Files
	links []rebased
}{
	"MkDocs": {
		files: fixture.Files{"site/mkdocs.yml": "site_name: x\n", "site/docs/guide/pic.png": "x"},
		links: []rebased{
			{
				written: "[a](next.md?x=1#end)",
				onSite:  "[a](../../guide/next.md?x=1#end)",
				offSite: "[a](../site/docs/guide/next.md?x=1#end)",
			},
			{
				written:    "[a](../next/#end)",
				onSite:     "[a](../../../guide/next/#end)",
				packOnSite: "[a](../../guide/next.md#end)",
				offSite:    "[a](../site/docs/guide/next.md#end)",
			},
			{
				written: "[a](/guide/next/)",
				onSite:  "[a](/guide/next/)",
				offSite: "[a](../site/docs/guide/next.md)",
			},
			{
				written:    `<img src="../pic.png">`,
				onSite:     `<img src="../../../guide/pic.png">`,
				packOnSite: `<img src="/guide/pic.png">`,
				offSite:    `<img src="../site/docs/guide/pic.png">`,
			},
			{
				written: "[a][r]\n\n[r]: next.md",
				onSite:  "[a][r]\n\n[r]: ../../guide/next.md",
				offSite: "[a][r]\n\n[r]: ../site/docs/guide/next.md",
			},
			{
				written: "[a](https://a.example/b)",
				onSite:  "[a](https://a.example/b)",
				offSite: "[a](https://a.example/b)",
			},
			{
				written: "[a](gone.md)",
				onSite:  "[a](gone.md)",
				offSite: "[a](gone.md)",
			},
		},
	},
	"Hugo": {
		files: fixture.Files{"site/hugo.toml": "contentDir = 'docs'\n", "site/static/pic.png": "x"},
		links: []rebased{
			{
				written: `[a]({{< ref "next.md#end" >}})`,
				onSite:  `[a]({{< ref "next.md#end" >}})`,
				offSite: "[a](../site/docs/guide/next.md#end)",
			},
			{
				written: `[a]({{< relref "/guide/next" >}}#end)`,
				onSite:  `[a]({{< relref "/guide/next" >}}#end)`,
				offSite: "[a](../site/docs/guide/next.md#end)",
			},
			{
				written: `[a]({{% relref "./next" %}})`,
				onSite:  `[a]({{% relref "../../guide/next" %}})`,
				offSite: "[a](../site/docs/guide/next.md)",
			},
			{
				written: `[a]({{< relref "#last" >}})`,
				onSite:  `[a]({{< relref "../../guide/source#last" >}})`,
				offSite: "[a](../site/docs/guide/source.md#last)",
			},
			{
				written: "[a][r]\n\n[r]: {{< ref \"./next.md\" >}}",
				onSite:  "[a][r]\n\n[r]: {{< ref \"../../guide/next.md\" >}}",
				offSite: "[a][r]\n\n[r]: ../site/docs/guide/next.md",
			},
			{
				written:    "[a](../next/#end)",
				onSite:     "[a](../../../guide/next/#end)",
				packOnSite: "[a](/guide/next/#end)",
				offSite:    "[a](../site/docs/guide/next.md#end)",
			},
			{
				written:    "[a](#last)",
				onSite:     "[a](../../../guide/source/#last)",
				packOnSite: "[a](/guide/source/#last)",
				offSite:    "[a](../site/docs/guide/source.md#last)",
			},
			{
				written:    "[a](next.md)",
				onSite:     "[a](../../../guide/next/)",
				packOnSite: "[a](/guide/next/)",
				offSite:    "[a](../site/docs/guide/next.md)",
			},
			{
				written: "![a](/pic.png)",
				onSite:  "![a](/pic.png)",
				offSite: "![a](../site/static/pic.png)",
			},
		},
	},
	"Docusaurus": {
		files: fixture.Files{
			"site/docusaurus.config.js": "export default {baseUrl: '/', presets: [['classic', {}]]}",
			"site/static/pic.png":       "x",
		},
		links: []rebased{
			{
				written: "[a](./next.md#end)",
				onSite:  "[a](../../guide/next.md#end)",
				offSite: "[a](../site/docs/guide/next.md#end)",
			},
			{
				written:    "[a](next#end)",
				onSite:     "[a](../../guide/next#end)",
				packOnSite: "[a](../../guide/next.md#end)",
				offSite:    "[a](../site/docs/guide/next.md#end)",
			},
			{
				written: "[a](/docs/guide/next)",
				onSite:  "[a](/docs/guide/next)",
				offSite: "[a](../site/docs/guide/next.md)",
			},
			{
				written:    "[a](#last)",
				onSite:     "[a](../../guide/source.md#last)",
				packOnSite: "[a](../../guide/source.md#last)",
				offSite:    "[a](../site/docs/guide/source.md#last)",
			},
			{
				written: "![a](@site/static/pic.png)",
				onSite:  "![a](@site/static/pic.png)",
				offSite: "![a](../site/static/pic.png)",
			},
		},
	},
	"mdBook": {
		files: fixture.Files{
			"site/book.toml":       "book.src = 'docs'\n",
			"site/docs/SUMMARY.md": "- [a](guide/source.md)\n- [b](guide/next.md)\n- [c](other/deep/host.md)\n",
		},
		links: []rebased{
			{
				written: "[a](next.md#end)",
				onSite:  "[a](../../guide/next.md#end)",
				offSite: "[a](../site/docs/guide/next.md#end)",
			},
			{
				written:    "[a](next.html#end)",
				onSite:     "[a](../../guide/next.html#end)",
				packOnSite: "[a](/guide/next.html#end)",
				offSite:    "[a](../site/docs/guide/next.md#end)",
			},
			{
				written:    "[a](#last)",
				onSite:     "[a](../../guide/source.md#last)",
				packOnSite: "[a](/guide/source.md#last)",
				offSite:    "[a](../site/docs/guide/source.md#last)",
			},
		},
	},
	"VitePress": {
		files: fixture.Files{"site/docs/.vitepress/config.js": "export default {}", "site/docs/public/pic.png": "x"},
		links: []rebased{
			{
				written: "[a](./next.md#end)",
				onSite:  "[a](../../guide/next.md#end)",
				offSite: "[a](../site/docs/guide/next.md#end)",
			},
			{
				written:    "[a](./next#end)",
				onSite:     "[a](../../guide/next#end)",
				packOnSite: "[a](/guide/next#end)",
				offSite:    "[a](../site/docs/guide/next.md#end)",
			},
			{
				written: "[a](/guide/next.html)",
				onSite:  "[a](/guide/next.html)",
				offSite: "[a](../site/docs/guide/next.md)",
			},
			{
				written:    "[a](#last)",
				onSite:     "[a](../../guide/source.md#last)",
				packOnSite: "[a](/guide/source.md#last)",
				offSite:    "[a](../site/docs/guide/source.md#last)",
			},
			{
				written: "![a](/pic.png)",
				onSite:  "![a](/pic.png)",
				offSite: "![a](../site/docs/public/pic.png)",
			},
		},
	},
}

// withLink returns a site whose sourcePage has a link in its first section.
func withLink(site fixture.Files, link string) fixture.Files {
	files := maps.Clone(site)
	files[sourcePage] = "## Part\n\nBEGIN " + link + "\n\nEND\n\n## Last\n"
	files["site/docs/guide/next.md"] = "Text.\n\n## End\n"
	files[hostOnSite] = ""
	return files
}

// linkIn returns what has become of withLink's link in an output.
func linkIn(output string) string {
	_, rest, _ := strings.Cut(output, "BEGIN ")
	link, _, _ := strings.Cut(rest, "\n\nEND")
	return link
}

// targets returns the file and line that each link of a file leads to.
func targets(t *testing.T, files fixture.Files, name string) []string {
	t.Helper()
	report, err := newValidator(t, files).Validate(t.Context(), validator.Request{Paths: []string{name}})
	fixture.NoError(t, err)
	var found []string
	for _, link := range report.Links {
		found = append(found, fmt.Sprintf("%s:%d", link.Target.Path, link.Target.StartLine))
	}
	return found
}

// checkCopies has host cite the section of sourcePage that holds a link, by the path way. It
// checks how each kind of output spells the link, and that it leads where it did.
func checkCopies(t *testing.T, site fixture.Files, host, way, written, want, wantInPack string) {
	t.Helper()
	files := withLink(site, written)
	before := targets(t, files, sourcePage)
	files[host] = "[part](" + way + "#part) <!-- sync -->\n"
	v := newValidator(t, files)
	for _, output := range []struct{ kind, text, want string }{
		{"pack", rendered(t, v, host, render.Request{Format: render.Markdown}), wantInPack},
		{"inline", rendered(t, v, host, render.Request{Format: render.Inline}), want},
		{"quote", synced(t, files, host), want},
	} {
		what := fmt.Sprintf("%s for %s of %s", output.kind, host, written)
		fixture.Equal(t, what, linkIn(output.text), output.want)
		after := maps.Clone(files)
		after[host] = linkIn(output.text)
		fixture.Equal(t, "target in the "+what, targets(t, after, host), before)
	}
}

func TestLinkKeepsItsStyleOnAnotherPageOfItsSite(t *testing.T) {
	for name, site := range sites {
		t.Run(name, func(t *testing.T) {
			for _, link := range site.links {
				inPack := cmp.Or(link.packOnSite, link.onSite)
				checkCopies(t, site.files, hostOnSite, "../../guide/source.md", link.written, link.onSite, inPack)
			}
		})
	}
}

func TestLinkBecomesAPathOffItsSite(t *testing.T) {
	for name, site := range sites {
		t.Run(name, func(t *testing.T) {
			for _, link := range site.links {
				checkCopies(t, site.files, hostOffSite, "../"+sourcePage, link.written, link.offSite, link.offSite)
			}
		})
	}
}

func TestPageExpandedInItsOwnFolderKeepsItsLinks(t *testing.T) {
	for name, site := range sites {
		for _, link := range site.links {
			v := newValidator(t, withLink(site.files, link.written))
			output := rendered(t, v, sourcePage, render.Request{Format: render.Inline})
			fixture.Equal(t, name, linkIn(output), link.written)
		}
	}
}

func TestPageExpandedElsewhere(t *testing.T) {
	files := withLink(sites["Hugo"].files, `[a](#last) [b]({{< relref "#last" >}}) [c](../next/)`)
	for dir, want := range map[string]string{
		"site/docs/other": `[a](#last) [b]({{< relref "../guide/source#last" >}}) [c](/guide/next/)`,
		"notes":           "[a](#last) [b](../site/docs/guide/source.md#last) [c](../site/docs/guide/next.md)",
		"../out":          "[a](#last) [b](../top/site/docs/guide/source.md#last) [c](../top/site/docs/guide/next.md)",
	} {
		v := newValidator(t, files, validator.WithRootDir(filepath.Join(t.TempDir(), "top")))
		output := rendered(t, v, sourcePage, render.Request{Format: render.Inline, OutputDir: dir})
		fixture.Equal(t, dir, linkIn(output), want)
	}
}

// The links of an included file start where its generator starts them: at the including page.
func TestLinksOfAnIncludedFile(t *testing.T) {
	files := withLink(sites["mdBook"].files, "{{#include ../parts/part.md}}")
	files["site/docs/parts/part.md"] = "[a](next.md#end) [b](#last)\n"
	for dir, want := range map[string]string{
		"site/docs/guide": "[a](next.md#end) [b](#last)",
		"notes":           "[a](../site/docs/guide/next.md#end) [b](#last)",
	} {
		v := newValidator(t, files)
		output := rendered(t, v, sourcePage, render.Request{Format: render.Inline, OutputDir: dir})
		fixture.Equal(t, dir, linkIn(output), want)
	}
}
