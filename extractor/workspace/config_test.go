package workspace

import (
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// versionOne has every key of the first release. It must load in every later release.
const versionOne = `version: 1
flavor: github
ignore: ["vendor/**", bür]
strategies: [force, stop, section, embed, full-files]
markers:
  stop: ["{{skip}}"]
  force: include
`

// secondRelease has every key that the second release added to version 1. It is frozen:
// it must load in every later release, and mean the same.
const secondRelease = `version: 1
hidden: true
strategies: [stop, shape, force, section, embed, full-files]
own-urls: true
remap:
  https://git.example.org/shed/-/blob/main/: .
overrides:
  - files: [CHANGELOG.md, "old/**"]
    severity: {file-not-found: warning}
    ignore-links: ["api/**"]
sites:
  - {flavor: jekyll, dir: blog, config: _config.yml}
  - {flavor: starlight, dir: web}
  - {flavor: mintlify, dir: api, base: "https://example.org/api/"}
`

func TestConfigOfTheSecondRelease(t *testing.T) {
	c, err := parseConfig(secondRelease)
	fixture.NoError(t, err)
	fixture.Equal(t, "strategies", len(c.strategies), 6)
	fixture.Equal(t, "hidden", c.hidden, true)
	fixture.Equal(t, "own-urls", c.ownURLs, true)
	fixture.Equal(t, "remap", c.remap, map[string]string{"https://git.example.org/shed/-/blob/main/": "."})
	fixture.Equal(t, "overrides", c.overrides, []validator.Override{{
		Files:       []string{"CHANGELOG.md", "old/**"},
		Severity:    map[validator.Code]validator.Status{validator.CodeFileNotFound: validator.StatusWarning},
		IgnoreLinks: []string{"api/**"},
	}})
	fixture.Equal(t, "sites", c.sites, []validator.Site{
		{Flavor: parser.Jekyll, Dir: "blog", Config: "_config.yml"},
		{Flavor: parser.Starlight, Dir: "web"},
		{Flavor: parser.Mintlify, Dir: "api", Base: "https://example.org/api/"},
	})
}

func TestKeysAddedSinceTheFirstRelease(t *testing.T) {
	c, err := parseConfig(`version: "1"
flavor: GitHub
ignore: &skip [api/**]
ignore-links: *skip
severity:
  <<: {encoding: Error}
  undefined-label: off
cite-paths: true
own-urls: true
remap:
  https://git.example.org/shed/: docs
sites:
  - {flavor: docusaurus, dir: website, content: docs, base: /manual/}
  - flavor: mkdocs
overrides:
  - files: CHANGELOG.md
    severity: {file-not-found: off}
    ignore-links: *skip
`)
	fixture.NoError(t, err)
	fixture.Equal(t, "flavor", c.flavor, parser.GitHub)
	fixture.Equal(t, "ignore-links", c.ignoreLinks, []string{"api/**"})
	fixture.Equal(t, "severity", c.severity, map[validator.Code]validator.Status{
		validator.CodeEncoding:       validator.StatusError,
		validator.CodeUndefinedLabel: validator.StatusValid,
	})
	fixture.Equal(t, "overrides", c.overrides, []validator.Override{{
		Files:       []string{"CHANGELOG.md"},
		Severity:    map[validator.Code]validator.Status{validator.CodeFileNotFound: validator.StatusValid},
		IgnoreLinks: []string{"api/**"},
	}})
	fixture.Equal(t, "cite-paths", c.citePaths, true)
	fixture.Equal(t, "own-urls", c.ownURLs, true)
	fixture.Equal(t, "remap", c.remap, map[string]string{"https://git.example.org/shed/": "docs"})
	fixture.Equal(t, "sites", c.sites, []validator.Site{
		{Flavor: parser.Docusaurus, Dir: "website", Content: "docs", Base: "/manual/"},
		{Flavor: parser.MkDocs},
	})
}

func TestConfigAsPeopleSaveIt(t *testing.T) {
	utf16 := "\xFF\xFE"
	for _, r := range versionOne {
		utf16 += string([]byte{byte(r), 0})
	}
	for name, text := range map[string]string{
		"clean":        versionOne,
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(versionOne, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(versionOne, "\n", "\r"),
		"UTF-16":       utf16,
		"rules":        "---\n" + versionOne + "---\n",
	} {
		c, err := parseConfig(text)
		fixture.NoError(t, err)
		fixture.Equal(t, name+": flavor", c.flavor, parser.GitHub)
		fixture.Equal(t, name+": ignore", c.ignore, []string{"vendor/**", "bür"})
		fixture.Equal(t, name+": strategies", len(c.strategies), 5)
	}
}

func TestConfigFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"flavour: github":                `line 1: unknown key "flavour"`,
		"markers: {halt: [x]}":           `unknown key "halt" in markers`,
		"flavor: gitlab":                 `"gitlab"`,
		"strategies: [stop, secton]":     `"secton"`,
		"severity: {typo: off}":          `unknown key "typo" in severity`,
		"severity:\n encoding: loud":     `line 2: the severity of encoding is "loud"`,
		"severity: [encoding]":           "wrong kind in severity",
		"ignore-links: [**#a]":           "quotes",
		"flavor:github":                  "a space after the colon",
		"ignore:\n\t- a":                 "tab",
		"ignore-links: [“a/**”]":         "curly",
		"```yaml\nflavor: github\n```":   "fence",
		"flavor:\u00A0github\nignore: a": "no-break space",
		"cite-paths: maybe":              "true or false",
		"sites: [{dir: docs}]":           "the flavor of its generator",
		"sites: [{flavor: github}]":      "the flavor of its generator",
		"sites: {flavor: hugo, dir: ..}": "inside it",
		"sites: {flavor: hugo, url: x}":  `unknown key "url" in sites`,
		"version: 2":                     "version 2",
		"flavor: a\nflavor: b":           "twice",
		"markers: {stop: [{{skip}}]}":    "quotes",
		"markers:\n stop:\n - #hidden":   "quotes",
		"ignore: [b\xFCr]":               "save the file as UTF-8",
		"flavor: mixed\n---\nignore: a":  "more than one",

		"overrides: [{severity: {encoding: off}}]":    "needs files",
		"overrides:\n- files: a\nseverity: {}":        "indented",
		"overrides: {a.md: {severity: {}}}":           `unknown key "a.md" in overrides`,
		`overrides: {files: docs\old, severity: {}}`:  "need /",
		`overrides: {files: "[a", ignore-links: [x]}`: `"[a"`,

		"own-urls: maybe":                      "true or false",
		"remap: [https://h/]":                  "PREFIX: FOLDER",
		"remap:\n https://h/:docs":             "a space after the colon",
		"remap:\n h.org/a: docs":               "line 2: in remap, the prefix",
		"remap:\n https://h/**: docs":          "plain start",
		"remap:\n https://h/:":                 "needs a folder",
		"remap:\n https://h/: ../up":           "inside it",
		"remap:\n https://h/: a\\b":            "needs /",
		"remap:\n https://h/: “docs”":          "curly",
		"remap:\n https://h: a\n https://h: b": "twice",
	} {
		if _, err := parseConfig(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want one with %q", text, err, want)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add(versionOne)
	f.Add("ignore: &a [*a]\n? {a: b}\n: c")
	f.Fuzz(func(t *testing.T, text string) {
		c, err := parseConfig(text)
		if err == nil {
			_, err = c.flavor.MarshalText()
			fixture.NoError(t, err)
		} else if err.Error() == "" {
			t.Error("an error without a message")
		}
	})
}
