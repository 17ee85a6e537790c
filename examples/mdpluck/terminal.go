package main

import (
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/term"
)

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// canDraw reports whether a stream takes colour and a progress line.
func canDraw(file *os.File) bool { return isTerminal(file) && os.Getenv("TERM") != "dumb" }

// printable escapes the characters by which a document could drive a terminal
// or forge a line of a log.
func printable(text string) string {
	return escape(text, func(r rune) bool {
		return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
	})
}

// guarded returns text as a stream may have it. A terminal gets no control
// character but tabs and line endings; a pipe or a file gets the exact bytes.
func guarded(stream *os.File, text string) string {
	if !isTerminal(stream) {
		return text
	}
	return withoutControls(text)
}

func withoutControls(text string) string {
	return escape(strings.ReplaceAll(text, "\r\n", "\n"), func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
}

func escape(text string, unsafe func(rune) bool) string {
	if !strings.ContainsFunc(text, unsafe) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unsafe(r) {
			out.WriteString(spell(r))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// namesTerminal reports whether a path such as /dev/stdout leads to a terminal.
func namesTerminal(name string) bool {
	if info, err := os.Stat(name); err != nil || info.Mode()&fs.ModeCharDevice == 0 {
		return false
	}
	device, err := os.OpenFile(name, os.O_WRONLY, 0)
	if err != nil {
		return false
	}
	defer func() { _ = device.Close() }()
	return isTerminal(device)
}

// spell gives the escape of a character. Those that JSON leaves raw get one that
// is valid there.
func spell(r rune) string {
	if r >= '\x7f' {
		return fmt.Sprintf(`\u%04x`, r)
	}
	return strings.Trim(strconv.QuoteRuneToASCII(r), "'")
}
