package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/extractor/chunk"
	"github.com/mdpluck/mdpluck/extractor/tokens"
)

func (a *app) chunkCommand() *cobra.Command {
	request := chunk.Request{MaxTokens: 512, CountTokens: tokens.Count}
	command := &cobra.Command{
		Use:   "chunk PATH...",
		Short: "Cut text files into exact slices for a search index",
		Long: `Cut text files, Markdown or code, into exact slices of at most --max-tokens
tokens, and print one JSON object a line. Cuts go between sections or
declarations where they can, and an edit changes only the chunks near it.`,
		Example: "  mdpluck chunk docs --max-tokens 256\n  mdpluck chunk '**/*.md' > chunks.jsonl",
		Args:    withUsage(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			return a.chunk(command.Context(), args, request)
		},
	}
	flags := command.Flags()
	flags.Var(positive{&request.MaxTokens}, "max-tokens", "the most o200k tokens in one chunk")
	flags.BoolVar(&request.NoIgnore, "no-ignore", false, "also cut likely secrets and what .gitignore excludes")
	return command
}

func (a *app) chunk(ctx context.Context, paths []string, request chunk.Request) error {
	w, err := a.open(paths...)
	if err != nil {
		return err
	}
	request.Paths = w.Paths()
	console.StartProgress("Cutting")
	result, err := chunk.Split(ctx, w.Validator().Snapshot(), request)
	console.StopProgress()
	if err != nil {
		return err
	}
	warn(w, result.Findings)
	for _, c := range result.Chunks {
		line, err := encodeJSON(c, "")
		if err != nil {
			return err
		}
		a.print(line)
	}
	switch {
	case hasError(result.Findings):
		return errors.New("some files could not be read, and have no chunks")
	case len(result.Chunks) == 0:
		console.Note("no text was found")
		return errFindings
	}
	return nil
}
