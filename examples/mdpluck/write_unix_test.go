//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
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
	var stderr bytes.Buffer
	command.Dir, command.Stderr = dir, &stderr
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
	written := 0
	for _, name := range names(t, dir) {
		before, known := files[name]
		if got := read(t, filepath.Join(dir, name)); got == fixed {
			written++
		} else if !known || got != before {
			t.Errorf("%s holds %q", name, got)
		}
	}
	want := fmt.Sprintf("interrupted: wrote %d file", written)
	if err != nil && !strings.Contains(stderr.String(), want) {
		t.Errorf("stderr is %q, want %q", &stderr, want)
	}
}

func TestMoveThatIsStoppedCanBeRunAgain(t *testing.T) {
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		dir := t.TempDir()
		before, after := fixture.Files{"b.md": ""}, fixture.Files{"c.md": ""}
		for i := range 300 {
			before[fmt.Sprintf("a%d.md", i)] = "[b](b.md)"
			after[fmt.Sprintf("a%d.md", i)] = "[b](c.md)"
		}
		before.Write(t, dir)
		command := exec.CommandContext(t.Context(), "mdpluck", "mv", "b.md", "c.md")
		var stderr bytes.Buffer
		command.Dir, command.Stderr = dir, &stderr
		fixture.NoError(t, command.Start())
		// The signal is sent once the first temporary files exist, or the move is over.
		for start := time.Now(); time.Since(start) < time.Minute; {
			if now := names(t, dir); len(now) > len(before)+2 || slices.Contains(now, "c.md") {
				break
			}
		}
		fixture.NoError(t, command.Process.Signal(signal))
		_ = command.Wait()
		switch {
		case command.ProcessState.ExitCode() != console.ExitInterrupted:
		case strings.Contains(stderr.String(), "interrupted: no file was changed"):
			fixture.Equal(t, "undone", fixture.Read(t, dir), before)
		default:
			fixture.Equal(t, "stderr", strings.Contains(stderr.String(), "the whole change was made"), true)
			fixture.Equal(t, "made", fixture.Read(t, dir), after)
		}
		again := exec.CommandContext(t.Context(), "mdpluck", "mv", "b.md", "c.md")
		again.Dir = dir
		output, _ := again.CombinedOutput() // It fails if the first move had been made.
		fixture.Equal(t, string(output), fixture.Read(t, dir), after)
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
