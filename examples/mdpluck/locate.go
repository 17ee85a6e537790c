package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/console"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/extractor/locate/openai"
	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/extractor/tokens"
	"github.com/mdpluck/mdpluck/extractor/workspace"
)

type locateFlags struct {
	request  locate.Request
	history  string
	format   format
	noIgnore bool

	model, baseURL            string
	safeZone, window, overlap int
	parallel                  int
	timeout                   time.Duration
}

func (a *app) locateCommand() *cobra.Command {
	f := locateFlags{safeZone: 3000, window: 100, parallel: 4}
	command := &cobra.Command{
		Use:   "locate PATH... --query TEXT",
		Short: "Find the spans of any text files that answer a question",
		Long: `Find the spans of text files, Markdown or code, that matter to a question.
It works offline unless --model is given. A model is reached at --base-url or
OPENAI_BASE_URL, with the key in OPENAI_API_KEY; there is no default address.`,
		Example: `  mdpluck locate docs --query "how are retries spaced?" --max-chars 2000
  mdpluck locate server.log --history chat.json --model llama3 --base-url http://localhost:11434/v1`,
		Args: withUsage(cobra.MinimumNArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			// The default overlap gives way to a small window.
			if !command.Flags().Changed("overlap") && f.overlap >= f.window {
				f.overlap = f.window / 5
			}
			return a.locate(command.Context(), args, f)
		},
	}
	choiceVar(command, &f.format, "format", "output", formatText, formatJSON, formatMarkdown, format(render.XML))
	flags := command.Flags()
	flags.StringVar(&f.request.Query, "query", "", "the question")
	flags.Var(words{&f.request.Also}, "also", "synonyms, and terms that an answer would use; they weigh half")
	flags.StringVar(&f.history, "history", "",
		"a `file` with the conversation: a JSON array of {\"role\", \"content\"}")
	flags.Var(positive{&f.request.MaxChars}, "max-chars",
		"keep at most N characters (offline, the best 4000 by default)")
	flags.BoolVar(&f.noIgnore, "no-ignore", false, "also search likely secrets and what .gitignore excludes")
	flags.StringVar(&f.model, "model", "", "ask the model with this `name`")
	flags.StringVar(&f.baseURL, "base-url", "", "the `address` of an OpenAI-compatible API")
	flags.Var(positive{&f.safeZone}, "safe-zone-tokens", "the most tokens in one call to the model")
	flags.Var(positive{&f.window}, "window",
		"the most lines in one call, for a file that does not fit in one")
	flags.IntVar(&f.overlap, "overlap", 20, "how many lines windows share")
	flags.Var(positive{&f.parallel}, "parallel",
		"the most calls to the model at once; fewer are sent after a time-out")
	flags.DurationVar(&f.timeout, "timeout", 10*time.Minute,
		"how long to wait for one response from the model, such as 90s")
	return command
}

func (a *app) locate(ctx context.Context, paths []string, f locateFlags) error {
	if strings.TrimSpace(f.request.Query) == "" && f.history == "" {
		return errors.New("give --query, --history or both")
	}
	locator, err := f.locator()
	if err != nil {
		return err
	}
	if f.history != "" {
		if f.request.History, err = readHistory(f.history); err != nil {
			return fmt.Errorf("--history: %w", err)
		}
	}
	a.sweepHiddenByDefault()
	w, err := a.open(paths...)
	if err != nil {
		return err
	}
	console.StartProgress("Searching")
	f.request.Snapshot = w.Validator().Snapshot()
	selection := locate.Selection{Paths: w.Paths(), NoIgnore: f.noIgnore}
	files, findings, err := locate.ReadFilesFrom(ctx, f.request.Snapshot, selection)
	var result *locate.Result
	if err == nil {
		f.request.Files = files
		result, err = locator.Locate(ctx, f.request)
	}
	console.StopProgress()
	warn(w, findings)
	if result == nil {
		return err
	}

	// If a model failed on some lines, what it found in the others is still printed.
	err = errors.Join(err, a.printSpans(ctx, w, result, f))
	if err != nil || len(result.Spans) > 0 {
		return err
	}
	if len(files) == 0 && hasError(findings) {
		return errors.New("no file could be read")
	}
	console.Note("nothing relevant was found in %s", wording.Count(len(files), "file"))
	return errFindings
}

// locator returns the offline search, or with --model one that asks that model.
func (f locateFlags) locator() (locate.Locator, error) {
	address := cmp.Or(f.baseURL, os.Getenv("OPENAI_BASE_URL"))
	switch {
	case f.timeout <= 0:
		return nil, errors.New("--timeout must be positive, such as 90s")
	case f.model == "" && f.baseURL != "":
		return nil, errors.New("--base-url goes with --model")
	case f.model == "":
		return locate.Offline(), nil
	case address == "":
		return nil, errors.New("--model needs --base-url or OPENAI_BASE_URL: there is no default address")
	}
	// The default client honours HTTPS_PROXY.
	options := []openai.Option{openai.WithHTTPClient(http.DefaultClient), openai.WithTimeout(f.timeout)}
	if key := os.Getenv("OPENAI_API_KEY"); key != "" {
		options = append(options, openai.WithAPIKey(key))
	}
	client, err := openai.New(address, f.model, options...)
	if err != nil {
		return nil, err
	}
	return locate.New(client, locate.WithSafeZoneTokens(f.safeZone), locate.WithWindow(f.window, f.overlap),
		locate.WithParallelCalls(f.parallel), locate.WithTokenCounter(tokens.Count))
}

func readHistory(name string) (history []locate.Message, err error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	// Windows shells write UTF-16, or UTF-8 with a byte order mark.
	data, err := io.ReadAll(transform.NewReader(io.LimitReader(file, maxInput), unicode.BOMOverride(transform.Nop)))
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &history); err != nil {
		return nil, fmt.Errorf(`%s: want a JSON array of {"role", "content"}, of at most 32 MiB: %w`, name, err)
	}
	return history, nil
}

func (a *app) printSpans(ctx context.Context, w *workspace.Workspace, result *locate.Result, f locateFlags) error {
	if result.CutChars > 0 {
		console.Note("--max-chars cut %s from the model's spans", wording.Count(result.CutChars, "character"))
	}
	switch f.format {
	case formatJSON:
		return printJSON(a, result)
	case formatText:
		a.print(wording.Passages(result))
		return nil
	}
	var excerpts []render.Excerpt
	for _, p := range result.BestFirst() {
		excerpts = append(excerpts, render.Excerpt{Path: p.Path, Anchor: p.Anchor, Span: p.Span})
	}
	request := render.Request{Format: render.Format(f.format), OutputDir: w.FromRoot(".")}
	text, err := render.Excerpts(ctx, f.request.Snapshot, excerpts, request)
	a.print(text)
	return err
}
