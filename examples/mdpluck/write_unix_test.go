//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/internal/fixture"
)

// names lists a folder.
func names(t *testing.T, dir string) []string {
	entries, err := os.ReadDir(dir)
	fixture.NoError(t, err)
	return fixture.Map(entries, fs.DirEntry.Name)
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	long := strings.Repeat("More text.\n", 999)
	for _, args := range []string{"validate --fix", "extract a.md --full-files -o old.txt"} {
		dir := t.TempDir()
		files := fixture.Files{"a.md": "[b](B.md)\n" + long, "b.md": long, "old.txt": "Old."}
		files.Write(t, dir)
		// The limit on a file's size makes the write fail halfway.
		command := exec.CommandContext(t.Context(), "sh", "-c", "ulimit -f 1; mdpluck "+args)
		command.Dir = dir
		output, _ := command.CombinedOutput()
		fixture.Equal(t, string(output), command.ProcessState.ExitCode(), exitFailed)
		fixture.Equal(t, "files", names(t, dir), []string{"a.md", "b.md", "old.txt"})
		for name, want := range files {
			fixture.Equal(t, name, read(t, filepath.Join(dir, name)), want)
		}
	}
}

func TestFixKeepsModeAndSymlink(t *testing.T) {
	dir := t.TempDir()
	fixture.Files{"a.md": "[b](B.md)", "b.md": "", "link.md": "-> a.md"}.Write(t, dir)
	fixture.NoError(t, os.Chmod(filepath.Join(dir, "a.md"), 0o751))
	mdpluck(t, dir, "", exitDone, "validate", "link.md", "--fix", "--strict")
	info, err := os.Lstat(filepath.Join(dir, "a.md"))
	fixture.NoError(t, err)
	fixture.Equal(t, "mode", info.Mode(), 0o751)
	fixture.Equal(t, "text", read(t, filepath.Join(dir, "a.md")), "[b](b.md)")
}

func TestInterruptLeavesEveryFileWhole(t *testing.T) {
	const unfixed, fixed = "[b](B.md)", "[b](b.md)"
	dir := t.TempDir()
	files := fixture.Files{"b.md": ""}
	for i := range 300 {
		files[fmt.Sprintf("a%d.md", i)] = unfixed
	}
	files.Write(t, dir)
	command := exec.CommandContext(t.Context(), "mdpluck", "validate", "--fix")
	command.Dir = dir
	fixture.NoError(t, command.Start())
	// The signal is sent once the first file is written.
	for start := time.Now(); read(t, filepath.Join(dir, "a0.md")) != fixed; time.Sleep(100 * time.Microsecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("nothing was fixed")
		}
	}
	fixture.NoError(t, command.Process.Signal(os.Interrupt))
	// A fast machine may have finished by then.
	err := command.Wait()
	if err != nil && command.ProcessState.ExitCode() != console.ExitInterrupted {
		t.Errorf("the run ended with %v", err)
	}
	for _, name := range names(t, dir) {
		before, known := files[name]
		if got := read(t, filepath.Join(dir, name)); !known || got != before && got != fixed {
			t.Errorf("%s holds %q", name, got)
		}
	}
}

func TestClosedPipeIsQuiet(t *testing.T) {
	dir := t.TempDir()
	fixture.Files{"a.md": strings.Repeat("line\n", 1e5)}.Write(t, dir)
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "sh", "-c", "mdpluck show a.md | head -n 1")
	command.Dir, command.Stderr = dir, &stderr
	stdout, err := command.Output()
	fixture.NoError(t, err)
	fixture.Equal(t, "output", string(stdout)+stderr.String(), "line\n")
}
