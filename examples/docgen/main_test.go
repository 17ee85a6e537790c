package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

func TestBuildExpandsEmbeds(t *testing.T) {
	site, err := fs.Sub(embedded, "site")
	fixture.NoError(t, err)
	dir := t.TempDir()
	fixture.NoError(t, build(t.Context(), site, dir))
	page, err := os.ReadFile(filepath.Join(dir, "index.html"))
	fixture.NoError(t, err)
	for text, want := range map[string]bool{
		`<a href="beans.html">the beans</a>`: true, `href="beans.html#harvest"`: true,
		"<blockquote>\n<h2 id=\"sowing\">": true, "About 12 °C.": true,
		"![[": false, "audience": false,
	} {
		fixture.Equal(t, text, strings.Contains(string(page), text), want)
	}
}

func TestBrokenLinkFailsTheBuild(t *testing.T) {
	err := build(t.Context(), fixture.Files{"a.md": "![[gone]]"}.FS(), t.TempDir())
	if err == nil || !strings.Contains(err.Error(), "a.md:1:1") {
		t.Errorf("error %v does not name the link", err)
	}
}
