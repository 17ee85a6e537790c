package validator

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/option"
	"github.com/mdpluck/mdpluck/internal/private"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// ErrOutsideRoot is wrapped by the error of a call that was given a path or a
// symlink which leads out of the root.
var ErrOutsideRoot = tree.ErrOutside

// Validator resolves links within one root. Goroutines may share it. Each call
// sees the files as they are then: only the cache outlives it.
type Validator struct {
	fsys fs.FS
	settings
}

type settings = private.Box[config]

type config struct {
	flavor  parser.Flavor
	cache   cache.Cache
	rule    AnchorRule
	rootDir string
}

// New returns a validator for the tree at the root of fsys.
func New(fsys fs.FS, options ...Option) (*Validator, error) {
	if fsys == nil {
		return nil, errors.New("the file system is nil")
	}
	c := config{cache: new(cache.Memory)}
	if err := option.Apply(&c, options, Option.inside); err != nil {
		return nil, err
	}
	if c.rule == nil {
		c.rule = DefaultAnchorRule(c.flavor)
	}
	return &Validator{fsys, private.Wrap(c)}, nil
}

func (v *Validator) begin() *resolver { return private.Unwrap(v).Begin(v.fsys) }

// Option configures [New]. Giving one twice is an error.
type Option struct{ set option.Func[config] }

func (o Option) inside() option.Func[config] { return o.set }

// WithFlavor sets the syntax and the link rules. The default is [parser.Mixed].
func WithFlavor(flavor parser.Flavor) Option {
	return Option{option.New("WithFlavor", func(c *config) error {
		c.flavor = flavor
		_, err := flavor.MarshalText()
		return err
	})}
}

// WithCache sets where parsed documents are kept. The default is a
// [cache.Memory] of the validator's own.
func WithCache(documents cache.Cache) Option {
	return Option{option.New("WithCache", func(c *config) error {
		c.cache = documents
		return option.NotNil(documents)
	})}
}

// WithAnchorRule replaces the flavour's way to find an anchor in a Markdown
// document. Line anchors such as #L2 are tried when the rule finds nothing.
func WithAnchorRule(rule AnchorRule) Option {
	return Option{option.New("WithAnchorRule", func(c *config) error {
		c.rule = rule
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
		c.rootDir = filepath.ToSlash(filepath.Clean(dir))
		return nil
	})}
}
