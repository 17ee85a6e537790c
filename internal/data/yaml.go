package data

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// YAML reads the documents of a text, less the empty ones. Its error is an *Error.
func YAML(text string) (documents []*Value, err error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	c := converter{done: map[*yaml.Node]*Value{}, mergesLeft: 1000 + len(text)}
	for {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			return documents, nil
		} else if fault, ok := errors.AsType[*yaml.LoadError](err); ok {
			return nil, &Error{fault.Mark.Line, fault.Message}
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

// converter gives all aliases of a node the same value, so that they cannot multiply.
type converter struct {
	done       map[*yaml.Node]*Value // the anchored nodes; nil while one is open
	mergesLeft int
}

func (c *converter) convert(node *yaml.Node) (*Value, error) {
	if node.Kind == yaml.AliasNode {
		if value := c.done[node.Alias]; value != nil {
			return value, nil
		}
		return nil, &Error{node.Line, fmt.Sprintf("the anchor %q holds itself", node.Value)}
	}
	value := &Value{Kind: Scalar, Text: node.Value, Line: node.Line}
	if node.Style&yaml.TaggedStyle != 0 {
		value.Tag = node.Tag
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
		c.pair(value)
		if c.mergesLeft < 0 {
			return nil, &Error{node.Line, "too many merged keys"}
		}
	case node.ShortTag() == "!!null":
		value.Kind = Null
	}
	if node.Anchor != "" {
		c.done[node] = value
	}
	return value, nil
}

// pair turns a list of keys and values into a map, with those of "<<" merged in.
func (c *converter) pair(value *Value) {
	flat := value.Items
	value.Kind, value.Items = Map, nil
	var merged []*Value
	own := map[string]bool{}
	for pair := range slices.Chunk(flat, 2) {
		if pair[0].Text == "<<" {
			merged = append(merged, pair[1].List()...)
		} else {
			value.Keys, value.Items, own[pair[0].Text] = append(value.Keys, pair[0]), append(value.Items, pair[1]), true
		}
	}
	for _, other := range merged {
		c.mergesLeft -= len(other.Keys)
		if c.mergesLeft < 0 {
			return
		}
		for i, key := range other.Keys {
			if !own[key.Text] {
				value.Keys, value.Items, own[key.Text] = append(value.Keys, key), append(value.Items, other.Items[i]), true
			}
		}
	}
}
