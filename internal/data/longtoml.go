package data

import (
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// mostComparedKeys bounds what go-toml's decoder is given. It compares each key
// with all before it, so a longer text is put together from its parser's nodes.
const mostComparedKeys = 2000

// DecodeTOML is toml.Unmarshal into a map, in linear time. In a text of thousands
// of keys it lets a header add to any table that came before.
func DecodeTOML(text string) (map[string]any, error) {
	root := map[string]any{}
	if strings.Count(text, "=")+strings.Count(text, "[")+strings.Count(text, ".") <= mostComparedKeys {
		return root, toml.Unmarshal([]byte(text), &root)
	}
	var p unstable.Parser
	p.Reset([]byte(text))
	for table := root; p.NextExpression(); {
		var err error
		node := p.Expression()
		if node.Kind == unstable.KeyValue {
			err = setKey(table, node)
		} else {
			table, err = openTable(root, node)
		}
		if key := node.Key(); err != nil && key.Next() {
			return nil, &Error{p.Shape(key.Node().Raw).Start.Line, strings.TrimPrefix(err.Error(), "toml: ")}
		}
	}
	if fault, ok := errors.AsType[*unstable.ParserError](p.Error()); ok {
		return nil, &Error{p.Shape(p.Range(fault.Highlight)).Start.Line, fault.Message}
	}
	return root, p.Error()
}

// holderOf returns the table that has the last part of a node's dotted key, and that part.
func holderOf(table map[string]any, node *unstable.Node) (holder map[string]any, name string, err error) {
	for key := node.Key(); key.Next() && err == nil; {
		if name = string(key.Node().Data); !key.IsLast() {
			table, err = tableIn(table, name)
		}
	}
	return table, name, err
}

// tableIn returns the table of that name, or the last in a list of them. It adds a missing one.
func tableIn(holder map[string]any, name string) (map[string]any, error) {
	if holder[name] == nil {
		holder[name] = map[string]any{}
	}
	value := holder[name]
	if list, _ := value.([]any); len(list) > 0 {
		value = list[len(list)-1]
	}
	if table, ok := value.(map[string]any); ok {
		return table, nil
	}
	return nil, fmt.Errorf("key %s is no table", name)
}

func openTable(root map[string]any, header *unstable.Node) (map[string]any, error) {
	holder, name, err := holderOf(root, header)
	if err != nil {
		return nil, err
	}
	if header.Kind == unstable.ArrayTable {
		list, ok := holder[name].([]any)
		if !ok && holder[name] != nil {
			return nil, fmt.Errorf("key %s is no list of tables", name)
		}
		holder[name] = append(list, map[string]any{})
	}
	return tableIn(holder, name)
}

func setKey(table map[string]any, pair *unstable.Node) error {
	holder, name, err := holderOf(table, pair)
	switch {
	case err != nil:
		return err
	case holder[name] != nil:
		return fmt.Errorf("key %s is already defined", name)
	}
	holder[name], err = decodeNode(pair.Value())
	return err
}

func decodeNode(node *unstable.Node) (value any, err error) {
	switch node.Kind {
	case unstable.String:
		return string(node.Data), nil
	case unstable.InlineTable:
		table := map[string]any{}
		for pair := node.Children(); pair.Next() && err == nil; {
			err = setKey(table, pair.Node())
		}
		return table, err
	case unstable.Array:
		list := []any{}
		for item := node.Children(); item.Next() && err == nil; list = append(list, value) {
			value, err = decodeNode(item.Node())
		}
		return list, err
	}
	var scalar struct{ Value any }
	err = toml.Unmarshal(append([]byte("Value="), node.Data...), &scalar)
	return scalar.Value, err
}
