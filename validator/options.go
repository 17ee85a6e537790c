package validator

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/option"
	"github.com/mdpluck/mdpluck/internal/resolve"
	"github.com/mdpluck/mdpluck/parser"
)

type config = resolve.Config

// Option configures [New]. Giving one twice is an error.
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
	return Option{option.New("WithIgnore", func(c *config) error {
		c.Ignore = slices.Clone(globs)
		return nil
	})}
}
