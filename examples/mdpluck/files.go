package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

// maxInput is one byte over the library's limit on a file. So a longer input is not cut
// in silence: the library refuses it, and names the limit.
const maxInput = 32<<20 + 1

var errStdinPath = errors.New("--stdin-path goes with - as the source")

// open opens the workspace that holds a command's paths. It stays open until the process ends.
func (a *app) open(paths ...string) (*workspace.Workspace, error) {
	w, err := a.workspaceOptions().Open(paths...)
	if err == nil {
		console.NoteUnfinished(w)
	}
	return w, err
}

// openToWrite is open for a command that changes the tree, unless it is a dry run.
func (a *app) openToWrite(ctx context.Context, dryRun bool, paths ...string) (*workspace.Workspace, error) {
	if dryRun {
		return a.open(paths...)
	}
	w, err := a.workspaceOptions().Open(paths...)
	if err != nil {
		return nil, err
	}
	return w, console.Recover(ctx, w)
}

// pastForWrites returns the earlier state that guides a write: a revision that the user gave,
// or else HEAD. Without a revision, it is nil if there is no history.
func pastForWrites(ctx context.Context, w *workspace.Workspace, revision string) (*validator.Past, error) {
	past, err := w.Past(ctx, cmp.Or(revision, "HEAD"))
	if revision != "" || !errors.Is(err, workspace.ErrNoHistory) {
		return past, err
	}
	if errors.Is(err, workspace.ErrGitRefuses) {
		console.Note("going on with %v", err)
	}
	return nil, nil
}

// workspaceOptions returns what the global flags say. Only a flag that was given wins over the config.
func (a *app) workspaceOptions() workspace.Options {
	options := workspace.Options{Root: a.scope}
	if a.globalFlags.Changed("flavor") {
		options.Flavor = &a.flavor.Flavor
	}
	if a.globalFlags.Changed("cite-paths") {
		options.CitePaths = &a.citePaths
	}
	if a.globalFlags.Changed("hidden") {
		options.Hidden = &a.hidden
	}
	if a.globalFlags.Changed("own-urls") {
		options.OwnURLs = &a.ownURLs
	}
	return options
}

// sweepHiddenByDefault makes sweeps enter the root's own dot folders, unless the flag says not to.
func (a *app) sweepHiddenByDefault() {
	if !a.globalFlags.Changed("hidden") {
		_ = a.globalFlags.Set("hidden", "true") // The flag exists, and takes that value.
	}
}

// splitReferences reads arguments of the form FILE[#ANCHOR].
func splitReferences(references ...string) (files, fragments []string) {
	for _, text := range references {
		reference := extractor.ParseReference(text, isFile)
		files = append(files, reference.Path)
		fragments = append(fragments, reference.Fragment)
	}
	return files, fragments
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

// readSource reads stdin if the source is "-", and returns the path that the text
// stands for. Any other source is returned as it is, with no content.
func readSource(source, stdinPath string) (name string, content []byte, err error) {
	if source != "-" {
		if stdinPath != "" {
			return "", nil, errStdinPath
		}
		return source, nil, nil
	}
	if content, err = io.ReadAll(io.LimitReader(os.Stdin, maxInput)); err != nil {
		return "", nil, fmt.Errorf("cannot read stdin: %w", err)
	}
	return cmp.Or(stdinPath, "stdin.md"), content, nil
}

// output returns the file that an -o flag names, or nil for stdout.
func output(w *workspace.Workspace, name string) *workspace.Output {
	if name == "" || name == "-" {
		return nil
	}
	return w.Output(name)
}

// write writes a command's result to out, or to stdout if out is nil.
func (a *app) write(ctx context.Context, out *workspace.Output, text string) error {
	if out == nil {
		a.print(text)
		return nil
	}
	if isFile := out.Path != ""; isFile {
		return console.WriteOutput(ctx, out, text)
	}
	if console.IsTerminalPath(out.Name) {
		text = wording.PrintableLines(text)
	}
	return out.Write(text) // A pipe may block, so an interrupt must not wait for it.
}
