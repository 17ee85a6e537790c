package hugo

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
)

// negation starts a glob that excludes what it matches.
const negation = "! "

type glob struct {
	*regexp.Regexp
	negated bool
}

// globs is a list in which the first glob that matches decides.
type globs []glob

// compileGlobs reads Hugo's globs, which ignore letter case. Unlike in Git, "**" may
// be a part of a name, and "a/**" does not match "a". A malformed glob matches nothing.
func compileGlobs(patterns []string) (list globs) {
	for _, pattern := range patterns {
		pattern, negated := strings.CutPrefix(pattern, negation)
		expression := strings.NewReplacer(
			`\*\*`, ".*", `\*`, "[^/]*", `\?`, "[^/]", `\[!`, "[^", `\[`, "[", `\]`, "]",
			`\{`, "(?:", `\}`, ")", ", ", "|", ",", "|",
		).Replace(regexp.QuoteMeta(pattern))
		if compiled, err := regexp.Compile("(?i)^(?:" + expression + ")$"); err == nil {
			list = append(list, glob{compiled, negated})
		}
	}
	return list
}

// first returns the first glob that matches any spelling of a name, or nil.
func (list globs) first(spellings ...string) *glob {
	for i := range list {
		if slices.ContainsFunc(spellings, list[i].MatchString) {
			return &list[i]
		}
	}
	return nil
}

// allow reports whether a name passes. One that no glob matches does if all are negated.
func (list globs) allow(spellings ...string) bool {
	if first := list.first(spellings...); first != nil {
		return !first.negated
	}
	return !slices.ContainsFunc(list, func(g glob) bool { return !g.negated })
}

// target picks pages, for a cascade or a permalink. The zero value picks all.
type target struct {
	path, kind, language, environment globs
}

func readTarget(entry *data.Value) target {
	setting := entry.Get("target").Over(entry.Get("_target"))
	languages := append(setting.Get("lang").Strings(), setting.Get("sites", "matrix", "languages").Strings()...)
	return target{
		path:        compileGlobs(setting.Get("path").Strings()),
		kind:        compileGlobs(setting.Get("kind").Strings()),
		language:    compileGlobs(languages),
		environment: compileGlobs(setting.Get("environment").Strings()),
	}
}

func (t target) picks(p *page, kind string) bool {
	return t.path.allow(p.path) && t.kind.allow(kind) && t.language.allow(p.language) && t.environment.allow(production)
}

// cascade is front matter that a section or the config hands down to pages.
type cascade struct {
	target
	values *data.Value
}

func readCascades(setting *data.Value) (list []cascade) {
	for _, entry := range setting.List() {
		list = append(list, cascade{readTarget(entry), entry.Over(entry.Get("params"))})
	}
	return list
}

// inherit adds to a page's front matter what cascades to it. The nearest value wins.
func (r *rules) inherit(p *page) {
	apply := func(list []cascade) {
		for _, c := range list {
			if c.picks(p, r.kindOf(p)) {
				p.frontMatter = p.frontMatter.Over(c.values)
			}
		}
	}
	for bundle := range r.bundlesAround(p) {
		apply(bundle.cascades)
	}
	apply(r.cascades[p.language])
}
