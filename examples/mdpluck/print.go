package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// palette says whether to use colour.
type palette bool

func paletteOf(file *os.File) palette {
	return palette(os.Getenv("NO_COLOR") == "" && canDraw(file))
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

func printFindings(out io.Writer, w *workspace.Workspace, colors palette, findings []validator.Finding) {
	for _, f := range findings {
		suggestion := f.Suggestion
		f.Path, f.Message = printable(w.Display(f.Path)), printable(f.Message)
		f.Status = validator.Status(colors.paint(f.Status, string(f.Status)))
		fmt.Fprintln(out, f)
		if suggestion != "" {
			fmt.Fprintf(out, "  did you mean %s\n", colors.paint(validator.StatusValid, printable(suggestion)))
		}
	}
}

// warn prints findings on stderr.
func warn(w *workspace.Workspace, findings []validator.Finding) {
	out := bufio.NewWriter(os.Stderr)
	printFindings(out, w, paletteOf(os.Stderr), findings)
	_ = out.Flush() // There is nowhere left to report it.
}

func hasError(findings []validator.Finding) bool {
	return slices.ContainsFunc(findings, func(f validator.Finding) bool { return f.Status == validator.StatusError })
}

func indentJSON[T any](value T) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return text.String(), err
}

func printJSON[T any](a *app, value T) error {
	text, err := indentJSON(value)
	a.print(text)
	return err
}

// print writes text that comes from documents. A failure shows when stdout is flushed.
func (a *app) print(text string) { _, _ = a.stdout.WriteString(guarded(os.Stdout, text)) }
