package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/mdpluck/mdpluck/internal/wire"
	"github.com/mdpluck/mdpluck/validator"
)

// printable escapes the characters by which a document could drive a terminal
// or forge a line of a log.
func printable(text string) string {
	unsafe := func(r rune) bool {
		return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	}
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unsafe(r) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// palette says whether to use colour.
type palette bool

func paletteOf(file *os.File) palette {
	return palette(os.Getenv("NO_COLOR") == "" && isTerminal(file))
}

var statusColors = map[validator.Status]string{
	validator.StatusError: "\x1b[1;31m", validator.StatusWarning: "\x1b[1;33m", validator.StatusValid: "\x1b[32m",
}

func (p palette) paint(status validator.Status, text string) string {
	if !p {
		return text
	}
	return statusColors[status] + text + "\x1b[0m"
}

func (w *workspace) printFindings(out io.Writer, colors palette, findings []validator.Finding) {
	for _, f := range findings {
		suggestion := f.Suggestion
		f.Path, f.Message = printable(w.display(f.Path)), printable(f.Message)
		f.Status = validator.Status(colors.paint(f.Status, string(f.Status)))
		fmt.Fprintln(out, f)
		if suggestion != "" {
			fmt.Fprintf(out, "  did you mean %s\n", colors.paint(validator.StatusValid, printable(suggestion)))
		}
	}
}

// warn prints findings on stderr.
func (w *workspace) warn(findings []validator.Finding) {
	out := bufio.NewWriter(os.Stderr)
	w.printFindings(out, paletteOf(os.Stderr), findings)
	_ = out.Flush() // There is nowhere left to report it.
}

func hasStatus(findings []validator.Finding, status validator.Status) bool {
	return slices.ContainsFunc(findings, func(f validator.Finding) bool { return f.Status == status })
}

func printJSON[T any](out io.Writer, value T) error {
	text, err := wire.Indent(value)
	if err == nil {
		fmt.Fprintln(out, text)
	}
	return err
}
