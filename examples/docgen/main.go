// Command docgen is a small documentation generator. It makes a site of any tree of
// Markdown, by default its own sample. Each page has its embeds expanded and lists the
// pages that link to it, attachments are copied, and drafts are left out.
//
// If links are broken it still writes the whole site, and then exits 1. HTML in the
// notes is passed through, so build only trees that you trust.
//
//	go run ./examples/docgen OUTPUT [SOURCE]
package main

import (
	"context"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

//go:embed site
var sample embed.FS

func main() { os.Exit(run(os.Args[1:], os.Stderr)) }

// run builds the site that a command line asks for, and returns the exit status.
func run(args []string, stderr io.Writer) (status int) {
	if len(args) != 1 && len(args) != 2 {
		fmt.Fprintln(stderr, "usage: docgen OUTPUT [SOURCE]")
		return 1
	}
	var findings []validator.Finding
	files, v, err := open(args[1:])
	if err == nil {
		findings, err = build(context.Background(), files, v, args[0])
	}
	for _, finding := range findings {
		fmt.Fprintln(stderr, finding)
		if finding.Status == validator.StatusError {
			status = 1
		}
	}
	if err != nil {
		fmt.Fprintln(stderr, err)
		return 1
	}
	return status
}

// open returns the files of the SOURCE argument and a validator with its config. Without
// that argument it returns the sample.
func open(source []string) (fs.FS, *validator.Validator, error) {
	if len(source) == 0 {
		files, _ := fs.Sub(sample, "site")
		v, err := validator.New(files)
		return files, v, err
	}
	options := workspace.Options{Root: source[0], Validator: []validator.Option{validator.WithStrictSecrets()}}
	w, err := options.Open(source[0])
	if err != nil {
		return nil, nil, err
	}
	return w.FS(), w.Validator(), nil
}
