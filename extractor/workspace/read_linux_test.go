//go:build !android

package workspace_test

import (
	"io/fs"
	"os"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

// Such a folder's entries cannot be asked for their status, unless the user is root.
func TestAFolderIsListedThoughItCannotBeEntered(t *testing.T) {
	w := open(t, fixture.Files{"a.md": "![b](shut/b.png)\n", "shut/b.png": ""})
	fixture.NoError(t, syscall.Mkfifo("shut/pipe", 0o600))
	fixture.NoError(t, os.Chmod("shut", 0o400))
	t.Cleanup(func() { fixture.NoError(t, os.Chmod("shut", 0o700)) })

	entries, err := fs.ReadDir(w.FS(), "shut")
	fixture.NoError(t, err)
	fixture.Equal(t, "entries", fixture.Map(entries, fs.FormatDirEntry), []string{"- b.png", "p pipe"})
	report, err := w.Validator().Validate(t.Context(), validator.Request{})
	fixture.NoError(t, err)
	fixture.Equal(t, "findings", len(report.Findings), 0)
}

func TestFSKeepsTheContractOfAFileSystem(t *testing.T) {
	w := open(t, fixture.Files{"a.md": "A.\n", "b/c.md": "C.\n", "b/empty.md": ""})
	fixture.NoError(t, os.Symlink("../a.md", "b/link.md"))
	fixture.NoError(t, fstest.TestFS(w.FS(), "a.md", "b/c.md", "b/empty.md", "b/link.md"))
}
