package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

const (
	configName    = ".mdpluck.yaml"
	maxConfigSize = 1 << 20
)

// config is what .mdpluck.yaml says, with the defaults filled in. A config that
// one release accepts must be accepted by every later one.
type config struct {
	flavor      parser.Flavor
	ignore      []string
	strategies  []strategy.Strategy
	ignoreLinks []string
	sites       []validator.Site
	citePaths   bool
	hidden      bool
	ownURLs     bool
	remap       map[string]string
	severity    map[validator.Code]validator.Status
	overrides   []validator.Override
}

// options returns the config as options for a validator.
func (c config) options() []validator.Option {
	return []validator.Option{
		validator.WithFlavor(c.flavor),
		validator.WithIgnore(c.ignore...),
		validator.WithIgnoreLinks(c.ignoreLinks...),
		validator.WithSeverity(c.severity),
		validator.WithOverrides(c.overrides...),
		validator.WithSites(c.sites...),
		validator.WithCitePaths(c.citePaths),
		validator.WithHidden(c.hidden),
		validator.WithOwnURLs(c.ownURLs),
		validator.WithRemap(c.remap),
	}
}

func loadConfig(root *os.Root) (config, error) {
	info, err := root.Stat(configName)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return parseConfig("")
	case err != nil:
		return config{}, tree.Cause(err)
	case !tree.IsFile(info.Mode()):
		return config{}, errors.New("not a regular file")
	case info.Size() > maxConfigSize:
		return config{}, fmt.Errorf("%w of 1 MiB", parser.ErrLimit)
	}
	raw, err := root.ReadFile(configName)
	if err != nil {
		return config{}, tree.Cause(err)
	}
	return parseConfig(string(raw))
}

func parseConfig(raw string) (config, error) {
	text, encoding, err := source.Decode(raw)
	if err != nil {
		return config{}, err
	}
	if encoding == source.Windows1252 {
		return config{}, errors.New("not valid UTF-8: save the file as UTF-8")
	}
	documents, err := data.YAML(text)
	if err != nil {
		return config{}, withAdvice(err, text)
	}
	if len(documents) > 1 {
		return config{}, errors.New("holds more than one YAML document")
	}
	var r configReader
	c := r.config(cmp.Or(documents...))
	return c, r.err
}

// withAdvice adds the likely cause to a YAML syntax error, which by itself only names a token.
func withAdvice(err error, text string) error {
	lines := source.NewLines(text)
	fault, ok := errors.AsType[*data.Error](err)
	if !ok || fault.Line < 1 || fault.Line > lines.Count() {
		return err
	}
	switch line := lines.Line(fault.Line).Of(text); {
	case strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
		return fmt.Errorf("%w; indent with spaces, not tabs", err)
	case strings.HasPrefix(line, "```"):
		return fmt.Errorf("%w; remove the Markdown fence around the text", err)
	case strings.Contains(text, "\u00A0"):
		return fmt.Errorf("%w; the file holds a no-break space, which YAML does not take for a space", err)
	case strings.ContainsAny(line, "*@`%"):
		return fmt.Errorf("%w; a glob or marker that starts with a symbol needs quotes", err)
	}
	return err
}
