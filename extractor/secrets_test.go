package extractor_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/compile"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

func TestOneSecretGuardForEveryJob(t *testing.T) {
	const key = "-----BEGIN EC PRIVATE KEY-----"
	secrets := fixture.Files{
		"prod.env": "word", ".git-credentials": "word", "deploy/id_ed25519": "word", "a/.npmrc": "word",
		"main.tfstate": "word",
		"server.pem":   key + "\nword", "account.json": `{"k": "` + key + `\nword"}`, "disguised.md": "-> prod.env",
	}
	harmless := fixture.Files{
		"id_rsa.pub": "word", "credentials.md": "word", "env.go": `word == "` + key + `\n"`, "tls.md": key + "\nword",
	}
	files := maps.Clone(secrets)
	maps.Copy(files, harmless)
	for name := range maps.Clone(files) {
		files["src.md"] += "[a](" + name + ")\n"
	}
	want := slices.Sorted(maps.Keys(harmless))

	ex, err := extractor.New(files.FS())
	fixture.NoError(t, err)
	result, err := ex.Extract(t.Context(), extractor.Request{Path: "src.md", FullFiles: true})
	fixture.NoError(t, err)
	var taken []string
	for _, entry := range result.ContentIndex {
		taken = append(taken, fixture.Map(entry.Sources, func(s extractor.Source) string { return s.Path })...)
	}
	slices.Sort(taken)
	fixture.Equal(t, "extracted", taken, want)

	read, _, err := locate.ReadFiles(t.Context(), files.FS(), locate.Selection{Ignore: []string{"src.md"}})
	fixture.NoError(t, err)
	fixture.Equal(t, "searched", fixture.Map(read, func(f locate.File) string { return f.Path }), want)

	compiler, err := compile.New(files.FS())
	fixture.NoError(t, err)
	compiled, err := compiler.Compile(t.Context(), compile.Request{
		Query: "NOT private", Paths: []string{"disguised.md", "credentials.md"},
	})
	fixture.NoError(t, err)
	fixture.Equal(t, "compiled", fixture.Map(compiled.Passages, func(p compile.Passage) string { return p.Path }),
		[]string{"credentials.md"})
	fixture.Equal(t, "said so", compiled.Findings[0].Code, validator.CodeSkippedFile)

	v, err := validator.New(files.FS())
	fixture.NoError(t, err)
	_, err = v.Find(t.Context(), "disguised.md", "")
	fixture.Equal(t, "shown", fmt.Sprint(err),
		"disguised.md: it may be a secret: it is a symlink to prod.env, and its name is that of a file of credentials")
}

func TestExcusedLinkIsTakenIfItResolves(t *testing.T) {
	files := fixture.Files{"src.md": "[a](b.md#b) [b](b.md#made) [c](gone.md#x) [d](b.md#Two words)", "b.md": "# B"}
	v, err := validator.New(files.FS(), validator.WithFlavor(parser.GitHub),
		validator.WithIgnoreLinks("b.md#b", "**#made"),
		validator.WithSeverity(map[validator.Code]validator.Status{
			validator.CodeFileNotFound: validator.StatusWarning,
		}))
	fixture.NoError(t, err)
	ex, err := extractor.FromSnapshot(v.Snapshot())
	fixture.NoError(t, err)
	result, err := ex.Extract(t.Context(), extractor.Request{Path: "src.md"})
	fixture.NoError(t, err)
	fixture.Equal(t, "links",
		fixture.Map(result.Links, func(l extractor.Link) string { return l.Content + string(l.SkipCause) }), []string{
			"# B", "broken",
		})
	fixture.Equal(t, "unchecked",
		fixture.Map(result.Unchecked, func(u validator.Unchecked) string { return u.Destination }),
		[]string{"b.md#made"})
	fixture.Equal(t, "findings",
		fixture.Map(result.Findings, func(f validator.Finding) string {
			return string(f.Status) + " " + string(f.Code)
		}),
		[]string{"warning malformed-link", "warning file-not-found"})
}
