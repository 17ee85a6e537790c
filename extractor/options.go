package extractor

import (
	"errors"
	"slices"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/option"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/strategy"
	"github.com/mdpluck/mdpluck/validator"
)

// Option configures [New] and [FromSnapshot]. Giving one twice is an error.
type Option struct{ set option.Func[config] }

func (o Option) inside() option.Func[config] { return o.set }

type config struct {
	strategy     strategy.Strategy
	validator    *validator.Validator
	forValidator []validator.Option
}

func configure(options []Option) (config, error) {
	c := config{strategy: strategy.Default()}
	err := option.Apply(&c, options, Option.inside)
	if err == nil && c.validator != nil && len(c.forValidator) > 0 {
		err = errors.New("WithValidator contradicts WithFlavor, WithCache, WithAnchorRule, WithLinkFinder and " +
			"WithRootDir: give those to the validator")
	}
	return c, err
}

// WithStrategies replaces the default chain. The first strategy with an opinion
// decides, and a link about which none has one is skipped. To add to the
// defaults, include [strategy.Default].
func WithStrategies(strategies ...strategy.Strategy) Option {
	return Option{option.New("WithStrategies", func(c *config) error {
		if slices.Contains(strategies, nil) {
			return errors.New("a strategy is nil")
		}
		c.strategy = strategy.Chain(strategies...)
		return nil
	})}
}

// WithValidator takes the flavour, cache, anchor rule, finders and root folder from
// a ready validator, and so excludes the options that set those. Files are still
// read from the file system given to [New].
func WithValidator(v *validator.Validator) Option {
	return Option{option.New("WithValidator", func(c *config) error {
		c.validator = v
		return option.NotNil(v)
	})}
}

// WithFlavor sets the syntax and the link rules. The default is [parser.Mixed].
func WithFlavor(flavor parser.Flavor) Option {
	return forValidator("WithFlavor", validator.WithFlavor(flavor))
}

// WithCache sets where parsed documents are kept. The default is a
// [cache.Memory] of the extractor's own.
func WithCache(documents cache.Cache) Option {
	return forValidator("WithCache", validator.WithCache(documents))
}

// WithAnchorRule replaces the flavour's way to find an anchor.
func WithAnchorRule(rule validator.AnchorRule) Option {
	return forValidator("WithAnchorRule", validator.WithAnchorRule(rule))
}

// WithLinkFinder adds the links that some functions find, in a syntax of your own.
func WithLinkFinder(finders ...validator.LinkFinder) Option {
	return forValidator("WithLinkFinder", validator.WithLinkFinder(finders...))
}

// WithRootDir gives the absolute path of the root's folder on disk, from which
// [Source.TargetFile] is made.
func WithRootDir(dir string) Option {
	return forValidator("WithRootDir", validator.WithRootDir(dir))
}

func forValidator(name string, passed validator.Option) Option {
	return Option{option.New(name, func(c *config) error {
		c.forValidator = append(c.forValidator, passed)
		return nil
	})}
}
