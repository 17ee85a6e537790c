package validator_test

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func newValidator(t fixture.T, fsys fs.FS, options ...validator.Option) *validator.Validator {
	t.Helper()
	v, err := validator.New(fsys, options...)
	fixture.NoError(t, err)
	return v
}

var garden = fixture.Files{
	"Plan.md":                "# Plan\n\n## First steps\n\nGo. ^go\n\n## C# basics\n\n## L2\n",
	"notes/Beans.md":         "---\naliases: [Runner, no]\n---\n# Beans\n## Care\nStake.\n# Peas\n## Care\nNet.\n",
	"notes/deep/Twin.md":     "",
	"other/Twin.md":          "",
	"other/longer/Twin.md":   "",
	"a/Case.md":              "",
	"bb/case.md":             "",
	"notes/Cafe\u0301.md":    "",
	"notes/Why?.md":          "",
	"notes/tool shed.md":     "",
	"api/Readme.markdown":    "# API\n",
	"img/map.svg":            "<svg/>",
	"run.py":                 "one\ntwo\n\n\n",
	"blob.bin":               "\x00\x01",
	"utf16.md":               "#\x00 \x00a\x00",
	".hidden/Secret.md":      "",
	"node_modules/p/Pack.md": "",
	"inside.md":              "-> notes/../Plan.md",
	"shortcut":               "-> notes",
	"out.md":                 "-> ../Plan.md",
	"absolute.md":            "-> /Plan.md",
	"loop.md":                "-> loop.md",
}

func TestVerdicts(t *testing.T) {
	const github, obsidian, mixed = parser.GitHub, parser.Obsidian, parser.Mixed
	tests := []struct {
		flavor     parser.Flavor
		from, link string
		// want is the code, the target and the suggestion, as far as they are set.
		want, text string
	}{
		{flavor: github, link: "[a](api#api)", want: "api/Readme.markdown", text: "# API"},
		{flavor: github, link: "[a](img/)", want: "img"},
		{flavor: github, link: "[a](img#x)", want: "anchor-not-found img"},
		{
			flavor: github,
			link:   "[a](Plan.md#user-content-first-steps)",
			want:   "Plan.md",
			text:   "## First steps\n\nGo. ^go",
		},
		{flavor: github, link: "[a](Plan.md#L2)", want: "Plan.md", text: "## L2"},
		{flavor: github, link: "[a](Plan.md?plain=1#L3)", want: "Plan.md", text: "## First steps"},
		{flavor: github, link: "[a](run.py#L4-L1)", want: "run.py", text: "one\ntwo"},
		{flavor: github, link: "[a](run.py#L5)", want: "anchor-not-found run.py"},
		{flavor: github, link: "[a](run.py#L0)", want: "anchor-not-found run.py"},
		{flavor: github, link: "[a](blob.bin#L9)", want: "blob.bin"},
		{flavor: github, link: "[a](utf16.md#a)", want: "unreadable utf16.md"},
		{flavor: github, link: "[a](pipe.md)", want: "unreadable"},
		{flavor: github, link: "[a](shortcut/Beans.md#care-1)", want: "shortcut/Beans.md", text: "## Care\nNet."},
		{flavor: github, link: "[a](inside.md)", want: "inside.md"},
		{flavor: github, link: "[a](out.md)", want: "outside-root"},
		{flavor: github, link: "[a](absolute.md)", want: "outside-root"},
		{flavor: github, link: "[a](loop.md)", want: "unreadable"},
		{flavor: mixed, link: "[a](%2E%2E/Plan.md)", want: "outside-root"},
		{flavor: mixed, link: "[[/../Plan]]", want: "outside-root"},
		{flavor: mixed, link: "[[OUT]]", want: "outside-root"},

		{flavor: obsidian, from: "notes/", link: "[[Twin]]", want: "notes/deep/Twin.md"},
		{flavor: obsidian, from: "api/", link: "[[Twin]]", want: "ambiguous-path other/Twin.md other/Twin"},
		{flavor: obsidian, from: "api/", link: "[[Case]]", want: "a/Case.md"},
		{flavor: obsidian, link: "[[ CAFÉ ]]", want: "notes/Cafe\u0301.md"},
		{flavor: obsidian, link: "[a](Why?.md)", want: "notes/Why?.md"},
		{flavor: obsidian, link: "[[.hidden/secret]]", want: ".hidden/Secret.md"},
		{flavor: obsidian, link: "[[Secret]]", want: "file-not-found"},
		{flavor: obsidian, link: "[[Pack]]", want: "file-not-found"},
		{flavor: obsidian, link: "[[img]]", want: "file-not-found"},
		{flavor: obsidian, link: "[[Plan#C# basics]]", want: "Plan.md", text: "## C# basics"},
		{flavor: obsidian, link: "[[Beans#peas#care]]", want: "notes/Beans.md", text: "## Care\nNet."},
		{flavor: obsidian, link: "[[Beans#Care#Peas]]", want: "anchor-not-found notes/Beans.md #Peas"},
		{flavor: obsidian, link: "[[run.py#L9]]", want: "run.py"},

		{flavor: mixed, from: "api/", link: "[a](beans)", want: "path-mismatch notes/Beans.md ../notes/Beans.md"},
		{flavor: mixed, link: "[a](old/tool%20shed.md)", want: "path-mismatch notes/tool shed.md notes/tool%20shed.md"},
		{flavor: mixed, link: "[a](old/Twin.md)", want: "file-not-found other/Twin.md"},
		{flavor: mixed, link: "[a](Readme.markdown)", want: "file-not-found"},

		{flavor: github, link: "[a](Plan.md#First%20stpes)", want: "anchor-not-found Plan.md #first-steps"},
		{flavor: obsidian, link: "[[Plan#first-steps]]", want: "anchor-not-found Plan.md #First steps"},
		{flavor: obsidian, link: "[a](Plan.md#First%20step)", want: "anchor-not-found Plan.md #First%20steps"},
		{flavor: obsidian, link: "[a](Plan.md#First)", want: "anchor-not-found Plan.md"},
		{flavor: mixed, link: "[[Plan#go]]", want: "anchor-not-found Plan.md #^go"},
		{flavor: mixed, link: "[[Plan#Watering]]", want: "anchor-not-found Plan.md"},
		{flavor: github, link: "[a](./Notes/beans.md)", want: "file-not-found ./notes/Beans.md"},
		{flavor: github, link: "[a](x/longer/Twin.md)", want: "file-not-found other/longer/Twin.md"},
		{flavor: github, link: "[a](Baens.md)", want: "file-not-found notes/Beans.md"},
		{flavor: obsidian, link: "[[no]]", want: "file-not-found notes/Beans"},
		{flavor: obsidian, link: "[[map]]", want: "file-not-found img/map.svg"},
		{flavor: obsidian, link: "[[maps]]", want: "file-not-found"},
	}
	fsys := garden.FS()
	fsys["pipe.md"] = &fstest.MapFile{Mode: fs.ModeNamedPipe}
	for _, test := range tests {
		t.Run(test.flavor.String()+" "+test.link, func(t *testing.T) {
			v := newValidator(t, fsys, validator.WithFlavor(test.flavor))
			report, err := v.Validate(t.Context(), validator.Request{
				Paths: []string{test.from + "src.md"}, Content: []byte(test.link),
			})
			fixture.NoError(t, err)
			got := fixture.Map(report.Links, func(l validator.Link) []string {
				return []string{
					strings.Join(strings.Fields(string(l.Code)+" "+l.Target.Path+" "+l.Suggestion), " "), l.Target.Text,
				}
			})
			fixture.Equal(t, "verdict", got, [][]string{{test.want, test.text}})
			fixture.Equal(t, "valid", report.Links[0].Status == validator.StatusValid, report.Links[0].Code == "")
		})
	}
}

func TestNestedHeadingsAmongManyEqualOnes(t *testing.T) {
	const days = 3000
	var text strings.Builder
	for day := range days {
		fmt.Fprintf(&text, "# Day %d\n## Tasks\n[[#Day %[1]d#Tasks]] [[#Tasks#Tasks]]\n", day)
	}
	report := validate(t, fixture.Files{"a.md": text.String()}, parser.Obsidian)
	fixture.Equal(t, "summary", report.Summary,
		validator.Summary{Total: 2 * days, Valid: days, Errors: days, Checked: 1})
	fixture.Equal(t, "the last section's line", report.Links[2*days-2].Target.StartLine, 3*days-1)
}

func TestLinksOfASymlinkStartAtItsTarget(t *testing.T) {
	v := newValidator(t, fixture.Files{"README.md": "-> docs/a.md", "docs/a.md": "[b](b.md)", "docs/b.md": ""}.FS(),
		validator.WithFlavor(parser.GitHub))
	report, err := v.Validate(t.Context(), validator.Request{Paths: []string{"README.md"}})
	fixture.NoError(t, err)
	fixture.Equal(t, "summary", report.Summary, validator.Summary{Total: 1, Valid: 1, Checked: 1})
}
