package locate

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/option"
)

// Model is a language model. A locator calls it from a few goroutines at once;
// see [WithParallelCalls].
type Model interface {
	// Complete answers a prompt, and returns promptly when the context ends.
	//
	// An error means that no reply came. The locator does not repeat that call,
	// so retrying is the model's job. If an error in the chain has a method
	// Permanent() bool that returns true, as for a wrong key, the locator starts
	// no further call for that request.
	Complete(context.Context, Prompt) (Reply, error)
}

// ModelFunc adapts a function to [Model].
type ModelFunc func(context.Context, Prompt) (Reply, error)

// Complete calls f.
func (f ModelFunc) Complete(ctx context.Context, prompt Prompt) (Reply, error) {
	return f(ctx, prompt)
}

// Prompt is one question to a model. Its wording may change between releases.
type Prompt struct {
	// Messages have the roles "system" and "user".
	Messages []Message
	// Schema is the JSON Schema of the reply, for a model that can be held to
	// one. The messages describe the same form, so it may be ignored.
	Schema json.RawMessage
}

// Reply is a model's answer.
type Reply struct {
	Text string
	// Incomplete, if not empty, says why Text is not a whole answer: it was cut
	// off, say, or the model refused. Text is then not used.
	Incomplete string
}

// New returns a locator that shows a model the numbered lines of each file, and
// asks it which of them matter.
//
// A file goes in one call if its prompt fits in the safe zone, which
// [WithSafeZoneTokens] sets. A larger file goes in overlapping windows of lines.
// A reply that is incomplete or cannot be read is asked for once more. If windows
// still fail, Locate returns what the others found with an [*UnseenError]; with
// any other error it returns no result.
//
// A model's passages have no score, so Request.MaxChars keeps the first ones.
func New(model Model, options ...Option) (Locator, error) {
	f, isFunc := model.(ModelFunc)
	if model == nil || isFunc && f == nil {
		return nil, errors.New("the model is nil")
	}
	c := config{safeZone: 3000, windowLines: 100, overlap: 20, parallelCalls: 4, countTokens: estimateTokens}
	if err := option.Apply(&c, options, Option.unwrap); err != nil {
		return nil, err
	}
	return &modelLocator{model, c}, nil
}

type config struct {
	safeZone, windowLines, overlap int
	parallelCalls                  int
	countTokens                    func(text string) (int, error)
}

// Option configures [New]. Giving one twice is an error.
type Option struct{ set option.Func[config] }

func (o Option) unwrap() option.Func[config] { return o.set }

// WithSafeZoneTokens bounds the tokens of one prompt: the instructions, the
// conversation and the lines of the file. The default is 3000. Locate fails
// before any call if a conversation leaves no room for the file.
func WithSafeZoneTokens(tokens int) Option {
	return Option{option.New("WithSafeZoneTokens", func(c *config) error {
		if tokens < 1 {
			return fmt.Errorf("the safe zone must be at least 1 token, not %d", tokens)
		}
		c.safeZone = tokens
		return nil
	})}
}

// WithWindow sets how many lines of a large file go in one call, and how many of
// them the next call repeats, which must be fewer. The defaults are 100 and 20.
// Where the safe zone cuts a window short, its overlap shrinks in proportion.
func WithWindow(lines, overlap int) Option {
	return Option{option.New("WithWindow", func(c *config) error {
		if lines < 1 {
			return fmt.Errorf("a window must have at least 1 line, not %d", lines)
		}
		if overlap < 0 || overlap >= lines {
			return fmt.Errorf("the overlap of a window of %d lines must be from 0 to %d, not %d",
				lines, lines-1, overlap)
		}
		c.windowLines, c.overlap = lines, overlap
		return nil
	})}
}

// WithParallelCalls sets the most calls to the model that one call of Locate makes
// at once. The default is 4.
func WithParallelCalls(calls int) Option {
	return Option{option.New("WithParallelCalls", func(c *config) error {
		if calls < 1 {
			return fmt.Errorf("there must be at least 1 call at once, not %d", calls)
		}
		c.parallelCalls = calls
		return nil
	})}
}

// WithTokenCounter sets how prompts are measured. One call of Locate calls count
// from one goroutine. The default is an estimate that needs no tokenizer, and
// that is high for ordinary prose and code.
func WithTokenCounter(count func(text string) (int, error)) Option {
	return Option{option.New("WithTokenCounter", func(c *config) error {
		if count == nil {
			return errors.New("the argument is nil")
		}
		c.countTokens = count
		return nil
	})}
}

// estimateTokens guesses a token count without a tokenizer. A lower-case letter or a
// space counts a third of a token, a capital or a byte of another script two thirds,
// and a digit or a punctuation mark a whole token.
func estimateTokens(text string) (int, error) {
	thirds := 0
	for i := range len(text) {
		switch c := text[i]; {
		case c == ' ' || isLowerASCII(c):
			thirds++
		case c >= utf8.RuneSelf || 'A' <= c && c <= 'Z':
			thirds += 2
		default:
			thirds += 3
		}
	}
	return (thirds + 2) / 3, nil
}
