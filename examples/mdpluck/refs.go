package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor"
)

func (a *app) refsCommand() *cobra.Command {
	var f format
	var orphans, external bool
	command := &cobra.Command{
		Use:     "refs FILE[#ANCHOR]",
		Short:   "List the links to a file or a section, or the files that have none",
		Example: "  mdpluck refs guide.md#setup\n  mdpluck refs --orphans docs\n  mdpluck refs --external | lychee -",
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case external:
				return a.external(command.Context(), args, f)
			case orphans:
				return a.orphans(command.Context(), args, f)
			case len(args) != 1:
				return errors.New("refs takes one FILE[#ANCHOR], or --orphans or --external")
			}
			return a.backlinks(command.Context(), args[0], f)
		},
	}
	choiceVar(command, &f, "format", "output", formatText, formatJSON)
	command.Flags().BoolVar(&orphans, "orphans", false,
		"list the Markdown and media files, in the paths or the working folder, that no other file links to")
	command.Flags().BoolVar(&external, "external", false,
		"list the external addresses in the paths or the working folder; nothing is fetched")
	command.MarkFlagsMutuallyExclusive("orphans", "external")
	return command
}

func (a *app) backlinks(ctx context.Context, reference string, f format) error {
	files, fragments := splitReferences(reference)
	w, err := a.open(files...)
	if err != nil {
		return err
	}
	snapshot := w.Validator().Snapshot()
	target := extractor.Reference{Path: w.Paths()[0], Fragment: fragments[0]}
	found, err := snapshot.Backlinks(ctx, target.Path, target.Fragment)
	if err != nil {
		return wording.ShowSuggestions(err, w.Display)
	}
	warn(w, found.Findings)
	if len(found.Links) == 0 {
		if f != formatJSON {
			console.Note("nothing links to %s", reference)
		}
		noteHint(wording.HintForBacklinks(ctx, snapshot, target, "--cite-paths"))
	}
	if f == formatJSON {
		return printJSON(a, found)
	}
	a.print(wording.Links(found.Links, w.Display))
	return nil
}

func (a *app) orphans(ctx context.Context, paths []string, f format) error {
	w, err := a.open(paths...)
	if err != nil {
		return err
	}
	found, err := w.Validator().Snapshot().Orphans(ctx, w.Paths()...)
	if err != nil {
		return err
	}
	warn(w, found.Findings)
	if f == formatJSON {
		return printJSON(a, found)
	}
	for _, name := range found.Paths {
		fmt.Fprintln(a.stdout, wording.Printable(w.Display(name)))
	}
	return nil
}

func (a *app) external(ctx context.Context, paths []string, f format) error {
	w, err := a.open(paths...)
	if err != nil {
		return err
	}
	found, err := w.Validator().Snapshot().ExternalLinks(ctx, w.Paths()...)
	if err != nil {
		return err
	}
	warn(w, found.Findings)
	if f == formatJSON {
		return printJSON(a, found)
	}
	a.print(wording.ExternalLinks(found.Links, w.Display))
	return nil
}
