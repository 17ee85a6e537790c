package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/validator"
)

func (a *app) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show FILE[#ANCHOR]...",
		Short: "Print sections, blocks, declarations or ranges of lines",
		Example: `  mdpluck show guide.md#setup
  mdpluck show 'notes/Beans.md#^care'
  mdpluck show main.go:10-20 server.go#Server.Start`,
		Args: withUsage(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error { return a.show(command.Context(), args) },
	}
}

// show prints each target, below its name if there are several. A missing anchor
// does not stop the others.
func (a *app) show(ctx context.Context, references []string) (outcome error) {
	files, fragments := splitReferences(references...)
	w, err := a.open(files...)
	if err != nil {
		return err
	}
	snapshot := w.Validator().Snapshot()
	for i, name := range w.Paths() {
		target, err := snapshot.Find(ctx, name, fragments[i])
		if finding, ok := wording.MissingAnchor(err); ok {
			warn(w, []validator.Finding{finding})
			outcome = errFindings
			continue
		}
		if err != nil {
			return wording.ShowSuggestions(err, w.Display)
		}
		warn(w, target.Findings)
		if len(references) > 1 {
			if i > 0 {
				a.print("\n")
			}
			fmt.Fprintf(a.stdout, "==> %s lines %d-%d <==\n",
				wording.Printable(references[i]), target.StartLine, target.EndLine)
		}
		a.print(target.Text + "\n")
	}
	return outcome
}
