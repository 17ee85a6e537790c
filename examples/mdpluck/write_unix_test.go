//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

func names(t *testing.T, dir string) []string {
	entries, err := os.ReadDir(dir)
	fixture.NoError(t, err)
	return fixture.Map(entries, fs.DirEntry.Name)
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	long := strings.Repeat("More text.\n", 999)
	for _, args := range []string{"validate --fix", "extract a.md --full-files -o old.txt"} {
		dir, files := t.TempDir(), fixture.Files{"a.md": "[b](B.md)\n" + long, "b.md": long, "old.txt": "Old."}
		files.Write(t, dir)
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
	// The second file cannot be fixed, and the note about it says that writing began.
	dir, files := t.TempDir(), fixture.Files{"0.md": "[b](B.md)", "1.md": "\xE9 [b](B.md)", "b.md": ""}
	for i := range 300 {
		files[fmt.Sprintf("a%d.md", i)] = "[b](B.md)"
	}
	files.Write(t, dir)
	command := exec.CommandContext(t.Context(), "mdpluck", "validate", "--fix")
	command.Dir = dir
	stderr, err := command.StderrPipe()
	fixture.NoError(t, err)
	fixture.NoError(t, command.Start())
	_, err = bufio.NewReader(stderr).ReadString('\n')
	fixture.NoError(t, err)
	fixture.NoError(t, command.Process.Signal(os.Interrupt))
	// A fast machine may have finished.
	if err := command.Wait(); !slices.Contains([]int{exitInterrupted, exitFindings}, command.ProcessState.ExitCode()) {
		t.Errorf("the run ended with %v", err)
	}
	for _, name := range names(t, dir) {
		before, known := files[name]
		if got := read(t, filepath.Join(dir, name)); !known || !slices.Contains([]string{before, "[b](b.md)"}, got) {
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
