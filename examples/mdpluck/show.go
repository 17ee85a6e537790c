package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/validator"
)

func (a *app) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "show FILE[#ANCHOR]...",
		Short:   "Print sections, blocks, declarations or ranges of lines",
		Example: "  mdpluck show guide.md#setup\n  mdpluck show 'notes/Beans.md#^care'\n  mdpluck show main.go:10-20 server.go#Server.Start",
		Args:    arguments(cobra.MinimumNArgs(1)),
		RunE:    func(command *cobra.Command, args []string) error { return a.show(command.Context(), args) },
	}
}

// show names each target above its text if there are several.
func (a *app) show(ctx context.Context, references []string) (outcome error) {
	files, fragments := splitReferences(references...)
	w, err := a.open(files...)
	if err != nil {
		return err
	}
	snapshot := w.Validator().Snapshot()
	for i, name := range w.Paths() {
		target, err := snapshot.Find(ctx, name, fragments[i])
		if missing, ok := errors.AsType[*validator.AnchorError](err); ok {
			finding := validator.Finding{Path: missing.Path, Status: validator.StatusError, Message: "Anchor not found: #" + fragments[i]}
			if missing.Suggestion != "" {
				finding.Suggestion = "#" + missing.Suggestion
			}
			warn(w, []validator.Finding{finding})
			outcome = errFindings
			continue
		} else if err != nil {
			return err
		}
		warn(w, target.Findings)
		if len(references) > 1 {
			fmt.Fprintf(a.stdout, "%s==> %s lines %d-%d <==\n", strings.Repeat("\n", min(i, 1)), printable(references[i]), target.StartLine, target.EndLine)
		}
		a.print(target.Text + "\n")
	}
	return outcome
}
