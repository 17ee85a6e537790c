package main

import (
	"io/fs"
	"os"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/workspace"
)

// open opens the workspace that holds a command's paths. It is closed when the
// process ends.
func (a *app) open(paths ...string) (*workspace.Workspace, error) { return a.options().Open(paths...) }

func (a *app) options() workspace.Options {
	options := workspace.Options{Root: a.scope}
	if a.flavor.given {
		options.Flavor = &a.flavor.Flavor
	}
	if a.flags.Changed("cite-paths") {
		options.CitePaths = &a.citePaths
	}
	return options
}

// output returns the file of an -o flag, or nil for stdout.
func output(w *workspace.Workspace, name string) *workspace.Output {
	if name == "" || name == "-" {
		return nil
	}
	return w.Output(name)
}

func (a *app) write(out *workspace.Output, text string) error {
	switch {
	case out == nil:
		a.print(text)
		return nil
	case out.Path == "": // A pipe may block, and must not hold up an interrupt.
		if namesTerminal(out.Name) {
			text = withoutControls(text)
		}
		return out.Write(text)
	}
	return uninterrupted(func() error { return out.Write(text) })
}

// splitReferences reads arguments of the form FILE[#ANCHOR].
func splitReferences(references ...string) (files, fragments []string) {
	for _, text := range references {
		r := extractor.ParseReference(text, func(name string) bool { return isFile(os.Stat(name)) })
		files, fragments = append(files, r.Path), append(fragments, r.Fragment)
	}
	return files, fragments
}

func isFile(info fs.FileInfo, err error) bool { return err == nil && !info.IsDir() }
