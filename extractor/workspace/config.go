package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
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

// config is what .mdpluck.yaml says, with the defaults filled in. Files that are
// valid now must stay valid.
type config struct {
	flavor     parser.Flavor
	ignore     []string
	strategies []strategy.Strategy
}

func (c config) options() []validator.Option {
	return []validator.Option{validator.WithFlavor(c.flavor), validator.WithIgnore(c.ignore...)}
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
		return config{}, err
	}
	if len(documents) > 1 {
		return config{}, errors.New("holds more than one YAML document")
	}
	var r configReader
	c := r.config(cmp.Or(documents...))
	return c, r.err
}

func (r *configReader) config(file *data.Value) (c config) {
	// A later version may have other keys, and its number says more than they do.
	for key, value := range file.Fields() {
		if number, _ := strconv.ParseFloat(value.String(), 64); key == "version" && !value.Is(data.Null) && number != 1 {
			r.fail(value, "version %s is not known: this mdpluck reads version 1", r.scalar(value))
		}
	}
	keys := r.keys(file, "", "version", "flavor", "ignore", "strategies", "markers")
	c.flavor = r.flavor(keys["flavor"])
	c.ignore = r.list(keys["ignore"])
	c.strategies = r.strategies(keys["strategies"], r.keys(keys["markers"], " in markers", "stop", "force"))
	return c
}

func (r *configReader) flavor(name *data.Value) (flavor parser.Flavor) {
	if !name.Is(data.Null) {
		if err := flavor.UnmarshalText([]byte(r.scalar(name))); err != nil {
			r.fail(name, "%v", err)
		}
	}
	return flavor
}

func (r *configReader) strategies(chosen *data.Value, markers map[string]*data.Value) (chain []strategy.Strategy) {
	names := []string{"stop", "force", "section", "embed", "full-files"}
	known := []strategy.Strategy{
		strategy.StopMarker(r.list(markers["stop"])...), strategy.ForceMarker(r.list(markers["force"])...),
		strategy.SectionLinks(), strategy.Embeds(), strategy.FullFiles(),
	}
	if chosen.Is(data.Null) {
		return known
	}
	for _, name := range r.list(chosen) {
		if i := slices.Index(names, name); i >= 0 {
			chain = append(chain, known[i])
		} else {
			r.fail(chosen, "unknown strategy %q: want one of %s", name, strings.Join(names, ", "))
		}
	}
	return chain
}
