package main

import (
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/validator"
)

func (a *app) showCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "show FILE[#ANCHOR]",
		Short:   "Print one section, block, declaration or range of lines",
		Example: "  mdpluck show guide.md#setup\n  mdpluck show 'notes/Beans.md#^care'\n  mdpluck show main.go#L10-L20\n  mdpluck show server.go#Server.Start",
		Args:    arguments(cobra.ExactArgs(1)),
		RunE:    func(command *cobra.Command, args []string) error { return a.show(command.Context(), args[0]) },
	}
}

func (a *app) show(ctx context.Context, reference string) error {
	file, fragment := splitReference(reference)
	w, err := a.open(file)
	if err != nil {
		return err
	}
	target, err := w.Validator().Find(ctx, w.Paths()[0], fragment)
	if missing, ok := errors.AsType[*validator.AnchorError](err); ok {
		finding := validator.Finding{Path: missing.Path, Status: validator.StatusError, Message: "Anchor not found: #" + fragment}
		if missing.Suggestion != "" {
			finding.Suggestion = "#" + missing.Suggestion
		}
		warn(w, []validator.Finding{finding})
		return errFindings
	} else if err != nil {
		return err
	}
	warn(w, target.Findings)
	a.print(target.Text + "\n")
	return nil
}

// splitReference splits at the first "#" that follows the name of a file, since
// both names and fragments can hold one.
func splitReference(reference string) (file, fragment string) {
	for at, c := range reference + "#" {
		if c != '#' {
			continue
		}
		if info, err := os.Stat(reference[:at]); err == nil && !info.IsDir() {
			return reference[:at], strings.TrimPrefix(reference[at:], "#")
		}
	}
	file, fragment, _ = strings.Cut(reference, "#")
	return file, fragment
}
