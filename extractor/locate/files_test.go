package locate_test

import (
	"errors"
	"fmt"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestReadFiles(t *testing.T) {
	root := fstest.MapFS{
		"odd/out.txt": {Mode: fs.ModeSymlink, Data: []byte("../../elsewhere")},
		"odd/pipe":    {Mode: fs.ModeNamedPipe},
		"odd/key.txt": {Mode: fs.ModeSymlink, Data: []byte("../app/.env")},
	}
	for name, text := range map[string]string{
		"app/.gitignore": "*.key\n", "app/.env": "A=1", "app/tls.key": "k", "app/main.go": "package main",
		"docs/a.md": "\uFEFFText", "docs/a.png": "", "docs/b.svg": "<svg/>", "docs/tool": "\x7fELF\x00\x00\x00\xff",
		"odd/latin.txt": "caf\xe9",
	} {
		root[name] = &fstest.MapFile{Data: []byte(text)}
	}
	for _, tc := range []struct {
		name            string
		selection       locate.Selection
		files, findings []string
	}{
		{
			"media are passed over in silence", locate.Selection{Paths: []string{"docs"}},
			[]string{"docs/a.md=Text"}, []string{"docs/tool warning skipped-file"},
		},
		{
			"named media get a warning each", locate.Selection{Paths: []string{"./docs/a.png", "docs/b.svg"}},
			nil, []string{"docs/a.png warning skipped-file", "docs/b.svg warning skipped-file"},
		},
		{
			"secrets in a folder", locate.Selection{Paths: []string{"app"}, Ignore: []string{"**/.gitignore"}},
			[]string{"app/main.go=package main"}, []string{"app/.env warning skipped-file"},
		},
		{
			"named secrets", locate.Selection{Paths: []string{"app/.env", "app/tls.key"}},
			[]string{"app/.env=A=1", "app/tls.key=k"}, nil,
		},
		{
			"NoIgnore", locate.Selection{Paths: []string{"app/.e*", "**/*.key"}, NoIgnore: true},
			[]string{"app/.env=A=1", "app/tls.key=k"}, nil,
		},
		{
			"faults", locate.Selection{Paths: []string{"odd"}},
			[]string{"odd/latin.txt=café"},
			[]string{
				"odd/key.txt warning skipped-file", "odd/latin.txt warning encoding",
				"odd/out.txt error outside-root", "odd/pipe error unreadable",
			},
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			files, findings, err := locate.ReadFiles(t.Context(), root, tc.selection)
			fixture.NoError(t, err)
			var gotFiles, gotFindings []string
			for _, file := range files {
				gotFiles = append(gotFiles, file.Path+"="+file.Text)
			}
			for _, finding := range findings {
				gotFindings = append(gotFindings, fmt.Sprint(finding.Path, " ", finding.Status, " ", finding.Code))
			}
			fixture.Equal(t, "files", gotFiles, tc.files)
			fixture.Equal(t, "findings", gotFindings, tc.findings)
		})
	}
	_, _, err := locate.ReadFiles(t.Context(), root, locate.Selection{Paths: []string{"missing"}})
	fixture.Equal(t, "a missing path does not exist", errors.Is(err, fs.ErrNotExist), true)
	_, _, err = locate.ReadFiles(t.Context(), nil, locate.Selection{})
	wantError(t, err, "nil")
}
