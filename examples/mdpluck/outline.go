package main

import (
	"context"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
)

func (a *app) outlineCommand() *cobra.Command {
	var f format
	command := &cobra.Command{
		Use:     "outline FILE",
		Short:   "List a file's headings or declarations, with their lines, sizes and the anchor to cite",
		Example: "  mdpluck outline guide.md\n  mdpluck outline server.go",
		Args:    withUsage(cobra.ExactArgs(1)),
		RunE:    func(command *cobra.Command, args []string) error { return a.outline(command.Context(), args[0], f) },
	}
	choiceVar(command, &f, "format", "output", formatText, formatJSON)
	return command
}

func (a *app) outline(ctx context.Context, file string, f format) error {
	w, err := a.open(file)
	if err != nil {
		return err
	}
	outline, err := w.Validator().Outline(ctx, w.Paths()[0])
	if err != nil {
		return err
	}
	warn(w, outline.Findings)
	if f == formatJSON {
		return printJSON(a, outline)
	}
	if len(outline.Headings) == 0 {
		console.Note("%s has no headings or declarations", file)
		return nil
	}
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "LINES\tCHARS\tHEADING\tANCHOR")
	for _, h := range outline.Headings {
		heading := strings.Repeat("  ", h.Level-1) + wording.Printable(h.Text)
		fmt.Fprintf(table, "%d-%d\t%d\t%s\t#%s\n",
			h.StartLine, h.EndLine, h.Length, heading, wording.Printable(h.Anchor))
	}
	return table.Flush()
}
