// Command docgen is a small documentation generator. It makes a site of any tree of
// Markdown, by default its own sample: pages with their embeds expanded, attachments,
// and the pages that link to each. It writes all even if links are broken, and then
// exits 1. HTML in the notes is passed through, so build only trees that you trust.
//
//	go run ./examples/docgen OUTPUT [SOURCE]
package main

import (
	"context"
	"embed"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

//go:embed site
var sample embed.FS

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 && len(os.Args) != 3 {
		log.Fatal("usage: docgen OUTPUT [SOURCE]")
	}
	files, v, err := open(os.Args[2:])
	if err != nil {
		log.Fatal(err)
	}
	findings, err := build(context.Background(), files, v.Snapshot(), func(name string, data []byte) error {
		name = filepath.Join(os.Args[1], name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		return os.WriteFile(name, data, 0o666)
	})
	status := 0
	for _, finding := range findings {
		log.Print(finding)
		if finding.Status == validator.StatusError {
			status = 1
		}
	}
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(status)
}

// open returns the folder that is given, with its config, or else the sample.
func open(source []string) (fs.FS, *validator.Validator, error) {
	if len(source) == 0 {
		files, _ := fs.Sub(sample, "site")
		v, err := validator.New(files)
		return files, v, err
	}
	w, err := workspace.Options{Root: source[0], Validator: []validator.Option{validator.WithStrictSecrets()}}.Open(source[0])
	if err != nil {
		return nil, nil, err
	}
	return w.FS(), w.Validator(), nil
}
