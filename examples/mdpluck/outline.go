package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/validator"
)

func (a *app) outlineCommand() *cobra.Command {
	var f format
	var level int
	command := &cobra.Command{
		Use:     "outline PATH[#ANCHOR]...",
		Short:   "List the headings or declarations of files, folders or sections, with their lines",
		Example: "  mdpluck outline guide.md#setup server.go\n  mdpluck outline docs --level 2",
		Args:    withUsage(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			return a.outline(command.Context(), args, level, f)
		},
	}
	choiceVar(command, &f, "format", "output", formatText, formatJSON)
	command.Flags().Var(positive{&level}, "level", "leave out the headings below level N")
	return command
}

func (a *app) outline(ctx context.Context, references []string, level int, f format) error {
	files, fragments := splitReferences(references...)
	w, err := a.open(files...)
	if err != nil {
		return err
	}
	snapshot := w.Validator().Snapshot()
	outlines := []*validator.Outline{}
	for i, name := range w.Paths() {
		request := validator.OutlineRequest{Path: name, Fragment: fragments[i], MaxLevel: level}
		more, err := snapshot.Outlines(ctx, request)
		if err != nil {
			return wording.ShowSuggestions(err, w.Display)
		}
		outlines = append(outlines, more...)
	}
	for _, outline := range outlines {
		warn(w, outline.Findings)
	}
	isOneFile := len(files) == 1 && isFile(files[0])
	switch text := wording.Outlines(outlines, !isOneFile, w.Display); {
	case f == formatJSON && isOneFile:
		return printJSON(a, outlines[0])
	case f == formatJSON:
		return printJSON(a, map[string][]*validator.Outline{"outlines": outlines})
	case text == "":
		console.Note("%s has no headings or declarations", references[0])
	default:
		a.print(text)
	}
	return nil
}
