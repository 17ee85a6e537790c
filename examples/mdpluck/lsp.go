package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/lspserver"
)

func (a *app) lspCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "lsp",
		Short:   "Serve an editor over stdio, as a language server",
		Example: "  mdpluck lsp",
		Args:    withUsage(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) (err error) {
			options := a.workspaceOptions()
			if options.Root != "" { // The server would start it at each of the editor's folders.
				if options.Root, err = filepath.Abs(options.Root); err != nil {
					return err
				}
			}
			err = lspserver.Run(command.Context(), os.Stdin, os.Stdout, options, version())
			if errors.Is(err, lspserver.ErrNoShutdown) {
				return errFindings
			}
			return err
		},
	}
	command.Flags().Bool("stdio", false, "changes nothing; some editors add it")
	return command
}
