package data

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// YAML reads the documents of a text, without the empty ones. The values have no Place.
// Its error is an *Error.
func YAML(text string) (documents []*Value, err error) { return readYAML("", text, nil) }

var versionLine = memo.Regexp(`(?m)^(%YAML +)1\.2\b`)

func readYAML(file, text string, placer *yamlPlacer) (documents []*Value, err error) {
	if strings.Contains(text, "%YAML") {
		// The decoder refuses any version but 1.1, though it reads the syntax of 1.2.
		text = versionLine().ReplaceAllString(text, "${1}1.1")
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	c := converter{file: file, anchored: map[*yaml.Node]*Value{}, mergesLeft: 1000 + len(text), placer: placer}
	for {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return documents, nil
		} else if fault, ok := errors.AsType[*yaml.LoadError](err); ok {
			return nil, &Error{Line: fault.Mark.Line, Message: fault.Message}
		} else if err != nil {
			return nil, &Error{Message: err.Error()}
		}
		for _, root := range node.Content {
			value, err := c.convert(root)
			if err != nil {
				return nil, err
			}
			if !value.Is(Null) {
				documents = append(documents, value)
			}
		}
	}
}

// converter turns YAML nodes into values. All aliases of a node share one value, so that
// a small text cannot expand into a huge tree.
type converter struct {
	file       string
	anchored   map[*yaml.Node]*Value // the nodes with an anchor that are fully converted
	mergesLeft int                   // how many more keys "<<" may copy
	placer     *yamlPlacer           // nil if values get no Place
}

func (c *converter) convert(node *yaml.Node) (*Value, error) {
	if node.Kind == yaml.AliasNode {
		if value := c.anchored[node.Alias]; value != nil {
			return value, nil
		}
		return nil, &Error{Line: node.Line, Message: fmt.Sprintf("the anchor %q holds itself", node.Value)}
	}
	value := &Value{Kind: Scalar, Text: node.Value, Line: node.Line}
	if node.Style&yaml.TaggedStyle != 0 {
		value.Tag = node.Tag
	}
	if c.placer != nil && node.Kind != yaml.ScalarNode && node.Anchor == "" && value.Tag == "" {
		start := c.placer.seek(node)
		value.Bounds = &Bounds{File: c.file, Span: source.Span{Start: start, End: start}}
	}
	for _, child := range node.Content {
		item, err := c.convert(child)
		if err != nil {
			return nil, err
		}
		value.Items = append(value.Items, item)
	}
	switch {
	case node.Kind == yaml.SequenceNode:
		value.Kind = List
	case node.Kind == yaml.MappingNode:
		c.makeMap(value)
		if c.mergesLeft < 0 {
			return nil, &Error{Line: node.Line, Message: "too many merged keys"}
		}
	case node.ShortTag() == "!!null":
		value.Kind = Null
	case c.placer != nil:
		value.Place = c.placer.place(node)
	}
	if value.Is(Scalar) && value.Place == nil {
		value.File = c.file
	}
	if node.Anchor != "" {
		c.anchored[node] = value
	}
	return value, nil
}

// makeMap turns a value whose items are keys and values by turns into a map. The maps
// under the key "<<" supply the keys that it lacks.
func (c *converter) makeMap(value *Value) {
	flat := value.Items
	value.Kind = Map
	value.Items = nil
	var merged []*Value
	own := map[string]bool{}
	for pair := range slices.Chunk(flat, 2) {
		if pair[0].Text == "<<" {
			merged = append(merged, pair[1].List()...)
		} else {
			value.add(pair[0], pair[1])
			own[pair[0].Text] = true
		}
	}
	for _, other := range merged {
		c.mergesLeft -= len(other.Keys)
		if c.mergesLeft < 0 {
			return
		}
		for i, key := range other.Keys {
			if !own[key.Text] {
				value.add(key, other.Items[i])
				own[key.Text] = true
			}
		}
	}
}

// yamlPlacer turns the lines and columns of nodes into places. It must be given the
// nodes in source order, and so walks each line only once.
type yamlPlacer struct {
	file, text string
	lines      source.Lines
	// The position of the last node. Columns count characters, from 1.
	line, column, offset int
}

// newYAMLPlacer returns nil for a text in which the decoder counts lines or columns in
// its own way: one with a byte order mark, or with Unicode's other line breaks.
func newYAMLPlacer(file, text string) *yamlPlacer {
	if strings.ContainsAny(text, "\uFEFF\u0085\u2028\u2029") {
		return nil
	}
	return &yamlPlacer{file: file, text: text, lines: source.NewLines(text)}
}

// seek returns the offset at which a node starts.
func (p *yamlPlacer) seek(node *yaml.Node) int {
	if node.Line != p.line {
		p.line, p.column, p.offset = node.Line, 1, p.lines.Line(node.Line).Start
	}
	for ; p.column < node.Column; p.column++ {
		_, size := utf8.DecodeRuneInString(p.text[p.offset:])
		p.offset += size
	}
	return p.offset
}

// place returns where a scalar is written, or nil.
func (p *yamlPlacer) place(node *yaml.Node) *Place {
	rest := p.text[p.seek(node):]
	literal := source.Span{Start: p.offset}
	switch {
	case node.Anchor != "" || strings.HasPrefix(rest, "!"):
		return nil // The node's position is that of its anchor or tag.
	case node.Style == yaml.SingleQuotedStyle || node.Style == yaml.DoubleQuotedStyle:
		literal.End = ClosingQuote(p.text, p.offset) + 1
	case node.Style == 0 && strings.HasPrefix(rest, node.Value):
		literal.End = p.offset + len(node.Value)
	default:
		return nil // It is a block scalar, or is folded from several lines.
	}
	return placeOf(p.file, p.text, literal)
}
