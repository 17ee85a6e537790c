package main

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v2"

	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
)

const (
	configName    = ".mdpluck.yaml"
	configVersion = 1
	maxConfigSize = 1 << 20
)

// config is what .mdpluck.yaml says, with the defaults filled in.
type config struct {
	flavor     parser.Flavor
	ignore     []string
	strategies []strategy.Strategy
}

// configFile is the format on disk. Files that are valid now must stay valid.
type configFile struct {
	Version    *int    `yaml:"version"`
	Flavor     *string `yaml:"flavor"`
	Ignore     list    `yaml:"ignore"`
	Strategies *list   `yaml:"strategies"`
	Markers    markers `yaml:"markers"`
}

type markers struct {
	Stop  list `yaml:"stop"`
	Force list `yaml:"force"`
}

// list also takes one value without brackets.
type list []string

func (l *list) UnmarshalYAML(decode func(any) error) error {
	var one string
	if decode(&one) == nil {
		*l = list{one}
		return nil
	}
	return decode((*[]string)(l))
}

func loadConfig(root *os.Root) (config, error) {
	info, err := root.Stat(configName)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return configFile{}.config()
	case err != nil:
		return config{}, tree.Cause(err)
	case !info.Mode().IsRegular():
		return config{}, errors.New("not a regular file")
	case info.Size() > maxConfigSize:
		return config{}, errors.New("over the limit of 1 MiB")
	}
	data, err := root.ReadFile(configName)
	if err != nil {
		return config{}, tree.Cause(err)
	}
	return parseConfig(data)
}

func parseConfig(data []byte) (config, error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.SetStrict(true)
	var file configFile
	if err := decoder.Decode(&file); err != nil && !errors.Is(err, io.EOF) {
		return config{}, inPlainWords(err)
	} else if err == nil {
		var more *configFile
		if err := decoder.Decode(&more); more != nil || err != nil && !errors.Is(err, io.EOF) {
			return config{}, errors.New("holds more than one YAML document")
		}
	}
	return file.config()
}

// inPlainWords keeps the names of Go types out of the decoder's messages.
func inPlainWords(err error) error {
	typeError, ok := errors.AsType[*yaml.TypeError](err)
	if !ok {
		if strings.Contains(err.Error(), "UTF-8") || strings.Contains(err.Error(), "control characters") {
			return fmt.Errorf("%w: save the file as UTF-8", err)
		}
		return err
	}
	message := typeError.Errors[0]
	for pattern, words := range map[string]string{
		`field (.*) not found in type main.configFile`: `unknown key "$1": want version, flavor, ignore, strategies or markers`,
		`field (.*) not found in type main.markers`:    `unknown key "$1" in markers: want stop or force`,
		`field (.*) already set in type .*`:            `key "$1" is given twice`,
		`cannot unmarshal !!(\w+)(.*) into .*`:         `a value of the wrong kind ($1$2); a marker or glob may need quotes`,
	} {
		message = regexp.MustCompile("(?s)"+pattern).ReplaceAllString(message, words)
	}
	return errors.New(message)
}

func (f configFile) config() (c config, err error) {
	if f.Version != nil && *f.Version != configVersion {
		return c, fmt.Errorf("version %d is not known: this mdpluck reads version %d", *f.Version, configVersion)
	}
	if f.Flavor != nil {
		if err := c.flavor.UnmarshalText([]byte(*f.Flavor)); err != nil {
			return c, err
		}
	}
	if slices.Contains(slices.Concat(f.Ignore, f.Markers.Stop, f.Markers.Force), "") {
		return c, errors.New("an item of ignore or markers is empty; one that starts with a symbol needs quotes")
	}
	c.ignore = f.Ignore

	names := list{"stop", "force", "section", "embed", "full-files"}
	known := []strategy.Strategy{
		strategy.StopMarker(f.Markers.Stop...), strategy.ForceMarker(f.Markers.Force...),
		strategy.SectionLinks(), strategy.Embeds(), strategy.FullFiles(),
	}
	if f.Strategies == nil {
		f.Strategies = &names
	}
	for _, name := range *f.Strategies {
		i := slices.Index(names, name)
		if i < 0 {
			return c, fmt.Errorf("unknown strategy %q: want one of %s", name, strings.Join(names, ", "))
		}
		c.strategies = append(c.strategies, known[i])
	}
	return c, nil
}
