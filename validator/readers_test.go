package validator_test

import (
	"fmt"
	"io/fs"
	"maps"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

const docusaurusConfig = "export default {presets: [['classic', {}]]}"

// utf16 returns ASCII text as UTF-16 without a byte order mark, which cannot be read.
func utf16(text string) string { return strings.Join(strings.Split(text, ""), "\x00") + "\x00" }

func TestPlansHoldForEveryReader(t *testing.T) {
	for name, test := range map[string]struct {
		files    fixture.Files
		from, to string
		want     fixture.Files // some of the files afterwards
		findings []string
	}{
		"a path stays a path, and a URL a URL": {
			files: fixture.Files{"mkdocs.yml": "", "docs/g/a.md": "![a](p.png) ![b](../p.png)", "docs/g/p.png": ""},
			from:  "docs/g/p.png", to: "docs/g/i/q.png",
			want: fixture.Files{"docs/g/a.md": "![a](i/q.png) ![b](../i/q.png)"},
		},
		"a path stays a path in a part of a page": {
			files: fixture.Files{
				"mkdocs.yml": markers["mkdocs.yml"], "docs/g/a.md": `--8<-- "p.md"`,
				"p.md": "![a](../p.png)", "docs/p.png": "",
			},
			from: "docs/g/a.md", to: "docs/a.md",
			want: fixture.Files{"p.md": "![a](p.png)"},
		},
		"GitHub outweighs the style": {
			files: fixture.Files{"src/SUMMARY.md": "[a](a.md) [b](b.md)", "src/a.md": "[b](b.md#x)", "src/b.md": "# X"},
			from:  "src/b.md", to: "src/d/README.md",
			want: fixture.Files{"src/a.md": "[b](d/#x)"},
		},
		"a link for GitHub alone stays one": {
			files: fixture.Files{"hugo.toml": "", "content/a.md": "[b](b.md)", "content/b.md": ""},
			from:  "content/b.md", to: "content/d/c.md",
			want: fixture.Files{"content/a.md": "[b](d/c.md)"},
		},
		"a rename changes no path": {
			files: fixture.Files{"hugo.toml": "", "content/a.md": "[b](b.md#x)", "content/b.md": "# X"},
			from:  "content/b.md#x", to: "Y",
			want: fixture.Files{"content/a.md": "[b](b.md#y)"},
		},
		"no path suits both": {
			files: fixture.Files{"mkdocs.yml": "", "docs/index.md": `<img src="p.png">`, "docs/p.png": ""},
			from:  "docs/index.md", to: "docs/a.md",
			want:     fixture.Files{"docs/a.md": `<img src="../p.png">`},
			findings: []string{"docs/index.md:1 broken-on-github"},
		},
		"an HTML anchor gives the site GitHub's id": {
			files: fixture.Files{"mkdocs.yml": "", "docs/a.md": "# X\n[x](#x)"},
			from:  "docs/a.md#x", to: "Q & A",
			want: fixture.Files{"docs/a.md": "# Q & A<a id=\"q--a\"></a>\n[x](#q--a)"},
		},
		"no anchor is added for no link": {
			files: fixture.Files{"mkdocs.yml": "", "docs/a.md": "# X\n"},
			from:  "docs/a.md#x", to: "Q & A",
			want: fixture.Files{"docs/a.md": "# Q & A\n"},
		},
		"Hugo's refs keep their start and their ending": {
			files: fixture.Files{
				"hugo.toml": "", "content/d/o/b.md": "",
				"content/d/c/a.md": `{{< ref "d/o/b" >}} {{< ref "b.md" >}} {{< ref "../o/b" >}} {{< ref "/d/o/b/" >}}`,
			},
			from: "content/d/o/b.md", to: "content/e/z.md",
			want: fixture.Files{
				"content/d/c/a.md": `{{< ref "e/z" >}} {{< ref "z.md" >}} {{< ref "../../e/z" >}} {{< ref "/e/z/" >}}`,
			},
		},
		"Hugo's refs gain no language": {
			files: fixture.Files{
				"hugo.toml":       "[languages.en]\n[languages.fr]",
				"content/a.fr.md": `{{< ref "/b.md" >}}`, "content/b.fr.md": "",
			},
			from: "content/b.fr.md", to: "content/z.fr.md",
			want: fixture.Files{"content/a.fr.md": `{{< ref "/z.md" >}}`},
		},
		"a page moves to another version": {
			files: fixture.Files{
				"docusaurus.config.js": docusaurusConfig, "versions.json": `["2.0", "1.0"]`,
				"versioned_docs/version-1.0/a.md": "[x](/x.md)", "versioned_docs/version-1.0/x.md": "",
				"versioned_docs/version-2.0/b.md": "",
			},
			from: "versioned_docs/version-1.0/a.md", to: "versioned_docs/version-2.0/a.md",
			want: fixture.Files{"versioned_docs/version-2.0/a.md": "[x](/docs/1.0/x)"},
		},
		"a summary has only the escapes that mdBook decodes": {
			files: fixture.Files{"src/SUMMARY.md": "- [a](a.md)\n- [a](<a.md>)", "src/a.md": ""},
			from:  "src/a.md", to: "src/1) Q&A's [x].md",
			want: fixture.Files{"src/SUMMARY.md": "- [a](1\\)%20Q&A's%20[x].md)\n- [a](<1\\) Q&A's [x].md>)"},
		},
		"an import that only Claude reads may have a space": {
			files: fixture.Files{"CLAUDE.md": "@a.md", "GEMINI.md": "", "a.md": ""},
			from:  "a.md", to: "é b.md",
			want: fixture.Files{"CLAUDE.md": `@./é\ b.md`},
		},
		"what MDX imports": {
			files: fixture.Files{
				"d/a.mdx": "import P from '../p%20.png?url'\nimport {\n  C,\n} from \"./c\"\nimport './s.css'\n" +
					"import T from '!!raw-loader!./s.css'\nimport R from 'react'\n\n" +
					"<img src={require('../p%20.png')} /> `{require('./s.css')}`",
				"p%20.png": "", "d/c.jsx": "", "d/s.css": "",
			},
			from: "d/a.mdx", to: "a.mdx",
			want: fixture.Files{
				"a.mdx": "import P from './p%20.png?url'\nimport {\n  C,\n} from \"./d/c\"\nimport './d/s.css'\n" +
					"import T from '!!raw-loader!./d/s.css'\nimport R from 'react'\n\n" +
					"<img src={require('./p%20.png')} /> `{require('./s.css')}`",
			},
		},
		"a folder of components": {
			files: fixture.Files{
				"docusaurus.config.js": docusaurusConfig, "docs/a.md": "import C from './c/C'", "docs/c/C.tsx": "",
			},
			from: "docs/c", to: "parts",
			want: fixture.Files{"docs/a.md": "import C from '../parts/C'"},
		},
		"a component that is imported without its extension": {
			files: fixture.Files{"d/a.mdx": "import C from './C'\nimport D from './D'", "d/C.jsx": "", "d/D.js": ""},
			from:  "d/C.jsx", to: "parts/Card/index.jsx",
			want: fixture.Files{"d/a.mdx": "import C from '../parts/Card'\nimport D from './D'"},
		},
		"a component that is imported by its folder": {
			files: fixture.Files{"a.mdx": "import C from './C'", "C/index.js": "", "Card.js": ""},
			from:  "C/index.js", to: "Card.ts",
			want: fixture.Files{"a.mdx": "import C from './Card.ts'"}, // A bundler would take Card.js first.
		},
		"components that are imported from the site's folder": {
			files: fixture.Files{
				"w/docusaurus.config.js": docusaurusConfig, "w/src/c/B/index.tsx": "", "w/src/c/C.js": "",
				"w/docs/a.md": "import B from '@site/src/c/B'\nimport C from '@site/src/c/C'",
			},
			from: "w/src/c", to: "w/src/d",
			want: fixture.Files{"w/docs/a.md": "import B from '@site/src/d/B'\nimport C from '@site/src/d/C'"},
		},
		"all the notes of a folder, but no secret": {
			files: fixture.Files{
				".gitignore": "draft*", "a.md": "", "d/.x/b.md": "[a](../../a.md)", "d/drafts/c.md": "[a](../../a.md)",
				"d/.ssh/k.md": "[a](../../a.md)", "d/node_modules/m.md": "[a](../../a.md)",
			},
			from: "d", to: "e/d",
			want: fixture.Files{
				"e/d/.x/b.md": "[a](../../../a.md)", "e/d/drafts/c.md": "[a](../../../a.md)",
				"e/d/.ssh/k.md": "[a](../../a.md)", "e/d/node_modules/m.md": "[a](../../a.md)",
			},
			findings: []string{"d/.ssh/k.md:0 skipped-file"},
		},
		"symlinks": {
			files: fixture.Files{
				"d/x.txt": "", "d/inside": "-> x.txt", "d/up": "-> ../y.txt", "d/out": "-> ../../z", "d/gone": "-> no",
				"y.txt": "", ".tool/folder": "-> ../d", "other": "-> y.txt",
			},
			from: "d", to: "e/d",
			findings: []string{".tool/folder:0 broken-symlink", "d/out:0 broken-symlink", "d/up:0 broken-symlink"},
		},
		"an unreadable file that names something else": {
			files: fixture.Files{"a.md": utf16("[ab](ab.md)"), "b.md": ""},
			from:  "b.md", to: "c.md",
			findings: []string{"a.md:0 unreadable"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			plan, err := planned(t, test.files, test.from, test.to)
			fixture.NoError(t, err)
			after := carriedOut(t, test.files, plan)
			for name, want := range test.want {
				fixture.Equal(t, name, after[name], want)
			}
			describe := func(f validator.Finding) string { return fmt.Sprintf("%s:%d %s", f.Path, f.Line, f.Code) }
			fixture.Equal(t, "findings", fixture.Map(plan.Findings, describe), test.findings)
		})
	}
}

func TestPlansThatSomeReaderCouldNotFollow(t *testing.T) {
	const unreadable, noSpelling = "may have a link that needs an edit", "no spelling"
	for name, test := range map[string]struct {
		files          fixture.Files
		from, to, want string
	}{
		"a chapter with a hash": {fixture.Files{"SUMMARY.md": "[b](b.md)"}, "b.md", "C#.md", noSpelling},
		"an import of Gemini's": {
			fixture.Files{"GEMINI.md": "@a.md", "a.md": "@b.md"}, "b.md", "b c.md", noSpelling,
		},
		"a name that is not UTF-8": {fixture.Files{"a.md": "[b](b.md)"}, "b.md", "\xE9.md", "is not UTF-8"},
		"a title that is not":      {fixture.Files{}, "b.md#b", "caf\xE9", "not valid UTF-8"},
		"a control in a title":     {fixture.Files{}, "b.md#b", "a\x1Bb", "control character"},
		"an unreadable link":       {fixture.Files{"a.md": utf16("[[B]]")}, "b.md", "c.md", unreadable},
		"one to a heading":         {fixture.Files{"a.md": utf16("[x](b.md#b)")}, "b.md#b", "C", unreadable},
		"one that moves":           {fixture.Files{"a.md": utf16("[x](b.md)")}, "a.md", "d/a.md", unreadable},
		"a submodule": {
			fixture.Files{".gitmodules": "path = d/lib", "d/lib/a.md": ""}, "d/lib", "lib", `use "git mv"`,
		},
		"the folder of one": {
			fixture.Files{".gitmodules": "path = d/lib", "d/lib/a.md": ""}, "d", "e/d", `use "git mv"`,
		},
		"a file that both agents read": {
			fixture.Files{"GEMINI.md": "-> CLAUDE.md", "CLAUDE.md": "@b.md"}, "b.md", "b c.md", noSpelling,
		},
	} {
		test.files["b.md"] = "# B"
		if _, err := planned(t, test.files, test.from, test.to); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%s: error %v, want %q", name, err, test.want)
		}
	}
}

// forbidding is a file system in which one path cannot be opened.
type forbidding struct {
	files fs.FS
	name  string
}

func (f forbidding) Open(name string) (fs.File, error) {
	if name == f.name {
		return nil, fs.ErrPermission
	}
	return f.files.Open(name)
}

func TestMoveIsRefusedIfANoteCannotBeOpened(t *testing.T) {
	files := fixture.Files{"d/a.md": "", "b.md": ""}
	for _, name := range []string{"d", "d/a.md"} {
		snapshot := newValidator(t, forbidding{files.FS(), name}).Snapshot()
		_, err := snapshot.PlanMove(t.Context(), []string{"b.md"}, "c.md")
		fixture.Equal(t, fmt.Sprint(err), strings.HasPrefix(fmt.Sprint(err), name+" may have a link"), true)
	}
}

func TestImportedPicturesAreChecked(t *testing.T) {
	const page = "import A from './a.png'\nimport B from './b.png'\nimport C from './c'\nimport D from '@site/d.png'"
	files := fixture.Files{"docs/p.mdx": page, "docs/a.png": "", "elsewhere/b.png": "", "d.png": ""}
	fixture.Equal(t, "on no site", verdictsIn(t, files, "docs/p.mdx"), "docs/a.png file-not-found unchecked")
	files["docusaurus.config.js"] = docusaurusConfig
	fixture.Equal(t, "on a site", verdictsIn(t, files, "docs/p.mdx"), "docs/a.png file-not-found d.png")
}

func TestFixLeavesWhatMayBeASitesURL(t *testing.T) {
	tree := fixture.Files{"public/art/a.png": "", "g/deep/b.md": "", "g/v1.0.md": "", "Gemfile": "", "en/c.md": ""}
	for _, test := range []struct {
		marker, page, before, want string
	}{
		{page: "g/s.md", before: "![a](/art/a.png) [b](b) [v](v1.0) [g](old/Gemfile)"},
		{page: "vendor/m/s.md", before: "[b](b.md)"},
		{page: "de/s.md", before: "[c](c.md)"},
		{page: "g/s.md", before: "![a](/old/a.png) [b](b.md)", want: "![a](/public/art/a.png) [b](deep/b.md)"},
		{page: "g/s.md", before: "---\nlayout: page\n---\n[b](b.md) [g](/gemfile)"},
		{page: "g/s.mdx", before: "[b](b.md)"},
		{marker: "mix.exs", page: "g/s.md", before: "[b](b.md) ![a](../art/a.png)"},
		{marker: "g/conf.py", page: "g/s.md", before: "[b](Deep/B.md)", want: "[b](deep/b.md)"},
		{marker: "g/conf.py", page: "s.md", before: "[b](b.md)", want: "[b](g/deep/b.md)"},
	} {
		files := maps.Clone(tree)
		files[test.page] = test.before
		if test.marker != "" {
			files[test.marker] = ""
		}
		if test.want == "" {
			test.want = test.before
		}
		fixture.Equal(t, test.before, fixed(t, files, parser.Mixed)[test.page], test.want)
	}
}

func TestFixWithHistoryKeepsAPathAPath(t *testing.T) {
	then := fixture.Files{"mkdocs.yml": "docs_dir: .", "g/s.md": sowing + "![p](../p.png)", "p.png": ""}
	_, fixed := since(t, then, fixture.Files{"g/s.md": gone, "s.md": then["g/s.md"]})
	fixture.Equal(t, "a path that has come to work as a URL", fixed, sowing+"![p](p.png)")
}
