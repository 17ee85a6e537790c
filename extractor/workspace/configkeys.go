package workspace

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/ownurl"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// config reads a whole file.
func (r *configReader) config(file *data.Value) (c config) {
	// The version comes first: for a later format it is a better error than an unknown key.
	r.checkVersion(file)
	keys := r.keys(file, "", "version", "flavor", "ignore", "strategies", "markers",
		"ignore-links", "severity", "sites", "cite-paths", "hidden", "overrides", "own-urls", "remap")
	c.flavor = r.flavor(keys["flavor"])
	c.ignore = r.list(keys["ignore"])
	c.strategies = r.strategies(keys["strategies"], r.keys(keys["markers"], " in markers", "stop", "force"))
	c.ignoreLinks = r.globs(keys["ignore-links"])
	c.severity = r.severity(keys["severity"])
	c.citePaths = r.boolean(keys["cite-paths"], "cite-paths")
	c.hidden = r.boolean(keys["hidden"], "hidden")
	c.ownURLs = r.boolean(keys["own-urls"], "own-urls")
	c.remap = r.remap(keys["remap"])
	for _, override := range keys["overrides"].List() {
		c.overrides = append(c.overrides, r.override(override))
	}
	for _, site := range keys["sites"].List() {
		c.sites = append(c.sites, r.site(site))
	}
	return c
}

func (r *configReader) checkVersion(file *data.Value) {
	for key, value := range file.Fields() {
		if key != "version" || value.Is(data.Null) {
			continue
		}
		if number, _ := strconv.ParseFloat(value.String(), 64); number != 1 {
			r.fail(value, "version %s is not known: this mdpluck reads version 1", r.scalar(value))
		}
	}
}

func (r *configReader) boolean(value *data.Value, key string) bool {
	isBoolean := value.Bool(true) == value.Bool(false) // Any other value gives the default.
	if !value.Is(data.Null) && !isBoolean {
		r.fail(value, "%s must be true or false", key)
	}
	return value.Bool(false)
}

func (r *configReader) site(value *data.Value) validator.Site {
	keys := r.keys(value, " in sites", "flavor", "dir", "config", "content", "base")
	site := validator.Site{
		Flavor:  r.flavor(keys["flavor"]),
		Dir:     r.scalar(keys["dir"]),
		Config:  r.scalar(keys["config"]),
		Content: r.scalar(keys["content"]),
		Base:    r.scalar(keys["base"]),
	}
	switch {
	case resolve.GeneratorOf(site.Flavor) == nil:
		r.fail(value, "a site needs the flavor of its generator, such as mkdocs")
	case tree.Escapes(path.Clean(site.Dir)):
		r.fail(value, "the dir of a site must be a path from the root, and inside it")
	case path.IsAbs(site.Config) || tree.Escapes(path.Join(site.Dir, site.Config)):
		r.fail(value, "the config of a site must be a path from its dir, and inside the root")
	}
	return site
}

func (r *configReader) remap(value *data.Value) map[string]string {
	if value.Is(data.Null) {
		return nil
	}
	if !value.Is(data.Map) {
		r.fail(value, `a value of the wrong kind in remap: want "PREFIX: FOLDER", with a space after the colon`)
	}
	folders := map[string]string{}
	for i, key := range value.Keys {
		if _, isRepeated := folders[key.Text]; isRepeated {
			r.fail(key, "key %q is given twice", key.Text)
		}
		r.refuseCurlyQuotes(key, value.Items[i])
		folders[key.Text] = r.scalar(value.Items[i])
		if _, err := ownurl.NewRemap(key.Text, folders[key.Text]); err != nil {
			r.fail(key, "in remap, %v", err)
		}
	}
	return folders
}

func (r *configReader) override(value *data.Value) validator.Override {
	keys := r.keys(value, " in overrides", "files", "severity", "ignore-links")
	override := validator.Override{
		Files:       r.globs(keys["files"]),
		Severity:    r.severity(keys["severity"]),
		IgnoreLinks: r.globs(keys["ignore-links"]),
	}
	// Each of these would silently match nothing.
	isWindowsPath := func(glob string) bool { return windowsSeparator().MatchString(glob) }
	switch _, err := tree.CleanGlobs(override.Files); {
	case len(override.Files) == 0:
		r.fail(value, "an override needs files: the globs of the files that it is for")
	case keys["severity"] == nil && keys["ignore-links"] == nil:
		r.fail(value, "an override needs severity or ignore-links, indented as its files are")
	case slices.ContainsFunc(override.Files, isWindowsPath):
		r.fail(keys["files"], `the files of an override need / between folders, not \`)
	case err != nil:
		r.fail(keys["files"], "%v", err)
	}
	return override
}

// windowsSeparator matches a backslash that escapes no bracket or brace.
var windowsSeparator = memo.Regexp(`\\[^\[\]{}]`)

func (r *configReader) severity(levels *data.Value) map[validator.Code]validator.Status {
	statuses := map[string]validator.Status{
		"off":     validator.StatusValid,
		"false":   validator.StatusValid, // A YAML 1.1 tool reads "off" as a Boolean, and saves it so.
		"warning": validator.StatusWarning,
		"error":   validator.StatusError,
	}
	r.keys(levels, " in severity", resolve.CodeNames()...) // It only checks the codes here.
	severity := map[validator.Code]validator.Status{}
	for code, level := range levels.Fields() {
		status, ok := statuses[strings.ToLower(level.String())]
		if !ok {
			r.fail(level, "the severity of %s is %q: want off, warning or error", code, level.String())
		}
		severity[validator.Code(code)] = status
	}
	return severity
}

func (r *configReader) flavor(name *data.Value) (flavor parser.Flavor) {
	if !name.Is(data.Null) {
		if err := flavor.UnmarshalText([]byte(r.scalar(name))); err != nil {
			r.fail(name, "%v", err)
		}
	}
	return flavor
}

// strategies returns the chosen strategies in their order, or all if none are chosen.
func (r *configReader) strategies(chosen *data.Value, markers map[string]*data.Value) (chain []strategy.Strategy) {
	names := []string{"stop", "shape", "force", "section", "embed", "full-files"}
	known := []strategy.Strategy{
		strategy.StopMarker(r.list(markers["stop"])...),
		strategy.ShapeMarkers(),
		strategy.ForceMarker(r.list(markers["force"])...),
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
