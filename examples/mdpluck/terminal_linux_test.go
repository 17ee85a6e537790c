package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/mdpluck/mdpluck/internal/fixture"
)

// onTerminal runs the CLI with a new pseudo-terminal as its stdout.
func onTerminal(t *testing.T, dir string, args ...string) string {
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	if err != nil {
		t.Skipf("no pseudo-terminal: %v", err)
	}
	defer func() { fixture.NoError(t, master.Close()) }()
	fixture.NoError(t, unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN)
	fixture.NoError(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	fixture.NoError(t, err)

	command := exec.CommandContext(t.Context(), "mdpluck", args...)
	command.Dir = dir
	command.Stdout = terminal
	command.Env = append(os.Environ(), "NO_COLOR=1")
	fixture.NoError(t, errors.Join(command.Start(), terminal.Close()))
	shown, _ := io.ReadAll(master) // It ends with an error when the terminal closes.
	fixture.NoError(t, command.Wait())
	return string(shown)
}

func TestDocumentCannotDriveATerminal(t *testing.T) {
	const sequences = "\x1bc\a\u009b2J"
	dir := t.TempDir()
	fixture.Files{
		"a.md": "# A\n\nword " + sequences + " [" + sequences + "](old/b.md#b) #tag\n",
		"b.md": "# B\n" + sequences,
	}.Write(t, dir)
	for _, line := range []string{
		"show a.md", "locate a.md --query word", "locate a.md --query word --format json",
		"compile tag", "compile tag -o /dev/stdout",
		"extract a.md", "extract a.md --format markdown", "validate --fix --dry-run", "validate --format json",
	} {
		shown := onTerminal(t, dir, strings.Fields(line)...)
		if strings.ContainsAny(shown, "\x1b\a\u009b") || !strings.Contains(shown, `\u009b2J`) {
			t.Errorf("%s shows %q", line, shown)
		}
	}
	piped, _ := mdpluck(t, dir, "", exitDone, "show", "b.md")
	fixture.Equal(t, "in a pipe", piped, "# B\n"+sequences+"\n")
}
