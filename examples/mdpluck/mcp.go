package main

import (
	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/mcpserver"
)

func (a *app) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "mcp",
		Short:   "Serve the root to an agent over stdio, with tools that only read",
		Example: "  mdpluck mcp --scope docs",
		Args:    withUsage(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) error {
			a.sweepHiddenByDefault()
			return mcpserver.Run(command.Context(), a.workspaceOptions(), version())
		},
	}
}
