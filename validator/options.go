package validator

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/option"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

type config = resolve.Config

// Option configures [New]. Giving one twice is an error, except for [WithIgnore] and
// [WithSeverity], which add up.
type Option struct{ set option.Func[config] }

func (o Option) inside() option.Func[config] { return o.set }

// WithFlavor sets the syntax and the link rules. The default is [parser.Mixed].
func WithFlavor(flavor parser.Flavor) Option {
	return Option{option.New("WithFlavor", func(c *config) error {
		c.Flavor = flavor
		_, err := flavor.MarshalText()
		return err
	})}
}

// WithCache sets where parsed documents are kept. The default is a
// [cache.Memory] of the validator's own.
func WithCache(documents cache.Cache) Option {
	return Option{option.New("WithCache", func(c *config) error {
		c.Cache = documents
		return option.NotNil(documents)
	})}
}

// WithAnchorRule replaces the flavour's way to find an anchor in a Markdown
// document. Line anchors such as #L2 are tried when the rule finds nothing.
func WithAnchorRule(rule AnchorRule) Option {
	return Option{option.New("WithAnchorRule", func(c *config) error {
		c.Match = func(ctx context.Context, doc *resolve.Document, link *resolve.Link) (resolve.Match, error) {
			return askRule(ctx, rule, doc, link)
		}
		return option.NotNil(rule)
	})}
}

// WithRootDir gives the absolute path of the root's folder on disk. It is only
// used to make absolute paths; all reading goes through the file system.
func WithRootDir(dir string) Option {
	return Option{option.New("WithRootDir", func(c *config) error {
		if !filepath.IsAbs(dir) {
			return fmt.Errorf("%q is not an absolute path", dir)
		}
		c.RootDir = filepath.ToSlash(filepath.Clean(dir))
		return nil
	})}
}

// WithIgnore gives globs, from the root, to leave out of every sweep, as
// Request.Ignore does for one.
func WithIgnore(globs ...string) Option {
	return Option{option.Repeatable("WithIgnore", func(c *config) error {
		c.Ignore = slices.Concat(c.Ignore, globs)
		return nil
	})}
}

// WithHidden says whether sweeps enter the root's own dot folders, such as .github and .kiro.
// These are the ones that stand in the root, less those that programs write or that hold secrets,
// such as .git and .ssh. Ignore files and globs still hold. Moves and backlinks always look there.
func WithHidden(on bool) Option {
	return Option{option.New("WithHidden", func(c *config) error {
		c.Hidden = on
		return nil
	})}
}

// WithIgnoreLinks makes [Unchecked] each link whose destination, as written,
// matches a glob. In a glob "*" stops at "/", "**" does not, and all else is
// literal. The comment <!-- mdpluck-ignore --> after a link does the same for
// that link. Extraction still takes such a link if it resolves.
func WithIgnoreLinks(globs ...string) Option {
	return Option{option.New("WithIgnoreLinks", func(c *config) (err error) {
		c.IgnoreLinks, err = resolve.LinkPattern(globs)
		return err
	})}
}

// WithSeverity gives the findings of some codes another status: [StatusWarning],
// [StatusError], or [StatusValid] to turn them off. A broken link whose code is
// off is [Unchecked]. If several of these options name a code, the last one wins.
func WithSeverity(statuses map[Code]Status) Option {
	return Option{option.Repeatable("WithSeverity", func(c *config) error {
		added, err := newSeverity(statuses)
		if c.Severity == nil {
			c.Severity = map[resolve.Code]resolve.Status{}
		}
		maps.Copy(c.Severity, added)
		return err
	})}
}

func newSeverity(statuses map[Code]Status) (map[resolve.Code]resolve.Status, error) {
	severity := map[resolve.Code]resolve.Status{}
	for _, code := range slices.Sorted(maps.Keys(statuses)) {
		status := statuses[code]
		if !slices.Contains(resolve.CodeNames(), string(code)) {
			return nil, fmt.Errorf("unknown code %q", code)
		}
		if status != StatusValid && status != StatusWarning && status != StatusError {
			return nil, fmt.Errorf("%s cannot have the status %q", code, status)
		}
		severity[resolve.Code(code)] = resolve.Status(status)
	}
	return severity, nil
}

// Override has settings for the links and findings in some files.
type Override struct {
	// Files are globs from the root, as for [WithIgnore].
	Files []string
	// Severity wins over that of [WithSeverity], code by code.
	Severity map[Code]Status
	// IgnoreLinks adds to the globs of [WithIgnoreLinks].
	IgnoreLinks []string
}

// WithOverrides gives some files settings of their own. If several overrides give a
// file's code a status, the last one wins.
func WithOverrides(overrides ...Override) Option {
	return Option{option.New("WithOverrides", func(c *config) error {
		for _, given := range overrides {
			files, errFiles := tree.CleanGlobs(given.Files)
			severity, errSeverity := newSeverity(given.Severity)
			links, errLinks := resolve.LinkPattern(given.IgnoreLinks)
			if err := cmp.Or(errFiles, errSeverity, errLinks); err != nil {
				return err
			}
			c.Overrides = append(c.Overrides, resolve.Override{Files: files, Severity: severity, IgnoreLinks: links})
		}
		return nil
	})}
}

// WithCitePaths says whether to make a link of each code span that is just the path of a
// file, with ":10-20" or "#Name" or without. The path starts at the document's
// folder, or else at the root, or is a name that one file has. Each path in
// [Source: a.md#keys, b.md] is then a link too.
func WithCitePaths(on bool) Option {
	return Option{option.New("WithCitePaths", func(c *config) error {
		c.CitePaths = on
		return nil
	})}
}

// WithStrictSecrets refuses a likely secret even if a request names it outright. Use
// it where the paths come from someone else, such as a model.
func WithStrictSecrets() Option {
	return Option{option.New("WithStrictSecrets", func(c *config) error {
		c.GuardNamed = true
		return nil
	})}
}

// Site declares a documentation site whose config cannot be found, or computes
// what must be known. Its config is still read for all else.
type Site struct {
	// Flavor is the generator's.
	Flavor parser.Flavor
	// Dir is the folder of the site's config, from the root. Empty is the root.
	Dir string
	// Content, if not empty, is the folder of the pages: from Dir, or if there is
	// none there, from the root.
	Content string
	// Base, if not empty, is the path at which the site is served, such as "/docs/".
	Base string
	// Config, if not empty, is the path of the config from Dir, such as "mkdocs.prod.yml".
	Config string
}

// WithSites declares sites. They count in [parser.Mixed] and in their own flavour.
func WithSites(sites ...Site) Option {
	return Option{option.New("WithSites", func(c *config) error {
		for _, given := range sites {
			generator := resolve.GeneratorOf(given.Flavor)
			if generator == nil {
				return fmt.Errorf("%s is no generator of sites", given.Flavor)
			}
			dir := path.Clean(given.Dir)
			if tree.Escapes(dir) {
				return fmt.Errorf("%s: %w", given.Dir, ErrOutsideRoot)
			}
			if path.IsAbs(given.Config) || tree.Escapes(path.Join(dir, given.Config)) {
				return fmt.Errorf("%s: %w", given.Config, ErrOutsideRoot)
			}
			c.Sites = append(c.Sites, site.Declared{
				Generator: generator, Dir: dir, Config: given.Config, Content: given.Content, Base: given.Base,
			})
		}
		return nil
	})}
}
