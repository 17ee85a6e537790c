// Package console is the CLI's side of a terminal: notes on stderr, a progress line,
// and interrupts. It keeps a document's control characters from reaching the terminal.
package console

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/term"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
)

// Note prints one line on stderr, after the program's name.
func Note(format string, args ...any) {
	fmt.Fprintln(os.Stderr, "mdpluck:", wording.Printable(fmt.Sprintf(format, args...)))
}

// SafeFor returns a document's text as it may be written to a stream. A terminal gets
// control characters escaped, and a pipe or a file gets the exact bytes.
func SafeFor(stream *os.File, text string) string {
	if !IsTerminal(stream) {
		return text
	}
	return wording.PrintableLines(text)
}

// IsTerminal reports whether a stream is a terminal.
func IsTerminal(stream *os.File) bool { return term.IsTerminal(int(stream.Fd())) }

// IsTerminalPath reports whether a path, such as /dev/stdout, leads to a terminal.
func IsTerminalPath(name string) bool {
	if info, err := os.Stat(name); err != nil || info.Mode()&fs.ModeCharDevice == 0 {
		return false
	}
	device, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	defer func() { _ = device.Close() }()
	return IsTerminal(device)
}

// UsesColor reports whether what is written to a stream should be coloured.
func UsesColor(stream *os.File) bool { return os.Getenv("NO_COLOR") == "" && takesEscapeCodes(stream) }

func takesEscapeCodes(stream *os.File) bool { return IsTerminal(stream) && os.Getenv("TERM") != "dumb" }
