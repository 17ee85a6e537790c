package scan

import (
	"fmt"
	"strings"

	meta "github.com/yuin/goldmark-meta"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/source"
)

// maxMetadata bounds decoding, which takes far more memory than scanning.
const maxMetadata = 1 << 20

var errMetadataSize = fmt.Errorf("%w of 1 MiB", source.ErrLimit)

// Metadata decodes the front matter into a new map. Nested maps have string keys.
func (f FrontMatter) Metadata() (map[string]any, error) {
	values := map[string]any{}
	err := f.decodeWith(func(body []byte) (err error) {
		if f.TOML {
			values, err = data.DecodeTOML(string(body))
			return err
		}
		decoded, err := decodeYAML(body)
		for key, value := range decoded {
			values[key] = withStringKeys(value)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

// decodeWith calls decode on the front matter's text, unless that is over the limit.
func (f FrontMatter) decodeWith(decode func(body []byte) error) error {
	err := errMetadataSize
	if len(f.text) <= maxMetadata {
		// The line feed stands for the opening line, so errors have the file's
		// line numbers.
		err = decode([]byte("\n" + lineFeeds.Replace(f.text)))
	}
	if err != nil {
		return fmt.Errorf("front matter: %w", err)
	}
	return nil
}

var lineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decodeYAML has goldmark-meta decode a block that is already cut out. Its own search for
// the end stops at an indented rule and runs past "...".
func decodeYAML(body []byte) (map[string]any, error) {
	holder, block, context := ast.NewDocument(), ast.NewTextBlock(), parser.NewContext()
	holder.AppendChild(holder, block)
	block.Lines().Append(text.NewSegment(0, len(body)))
	meta.NewParser().Close(block, text.NewReader(body), context)
	return meta.TryGet(context)
}

func withStringKeys(value any) any {
	switch value := value.(type) {
	case map[any]any:
		out := make(map[string]any, len(value))
		for key, item := range value {
			out[fmt.Sprint(key)] = withStringKeys(item)
		}
		return out
	case []any:
		for i, item := range value {
			value[i] = withStringKeys(item)
		}
	}
	return value
}
