// Package tokens counts the tokens of a text as OpenAI's o200k_base encoding
// does. Other models' counts differ, so leave them a margin.
//
// It is a package of its own because its vocabulary adds megabytes to a
// program. Pass [Count] wherever a token counter is asked for.
package tokens

import (
	"sync"

	"github.com/tiktoken-go/tokenizer/codec"
)

var o200k = sync.OnceValue(codec.NewO200kBase)

// Count returns the number of tokens in text. The spelling of a special token,
// such as <|endoftext|>, counts as ordinary text. The first call builds the
// vocabulary, and no call uses the network. Count is safe for concurrent use.
func Count(text string) (int, error) { return o200k().Count(text) }
