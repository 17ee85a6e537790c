package mcpserver

import (
	"context"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/mdpluck/mdpluck/strategy"
)

// schemaOf returns the schema of a tool's arguments, with one type for each. The library
// would give a slice or a pointer the type "null" too, and some clients refuse such a list.
func schemaOf[Args any]() *jsonschema.Schema {
	shape := &jsonschema.Schema{Type: "string"}
	for _, name := range []strategy.Shape{takeAll, strategy.Lead, strategy.Code, strategy.Outline} {
		shape.Enum = append(shape.Enum, string(name))
	}
	known := map[reflect.Type]*jsonschema.Schema{reflect.TypeFor[strategy.Shape](): shape}
	schema, err := jsonschema.For[Args](&jsonschema.ForOptions{TypeSchemas: known})
	if err != nil {
		panic(err) // The type is at fault, and no input.
	}
	for _, property := range schema.Properties {
		if types := slices.DeleteFunc(property.Types, func(t string) bool { return t == "null" }); len(types) == 1 {
			property.Type, property.Types = types[0], nil
		}
	}
	return schema
}

// aroundCalls wraps the library's handling of a call, which checks the arguments against
// the schema. It takes a null argument as left out, and keeps every error short.
func aroundCalls(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		if call, ok := request.(*mcp.CallToolRequest); ok && call.Params != nil {
			call.Params.Arguments = withoutNulls(call.Params.Arguments)
		}
		result, err := next(ctx, method, request)
		if answer, ok := result.(*mcp.CallToolResult); ok && answer != nil && answer.IsError {
			for _, content := range answer.Content {
				if text, ok := content.(*mcp.TextContent); ok {
					text.Text = shortError(text.Text)
				}
			}
		}
		return result, err
	}
}

// withoutNulls returns a JSON object without its null members, and anything else as it is.
func withoutNulls(object json.RawMessage) json.RawMessage {
	var members map[string]json.RawMessage
	if json.Unmarshal(object, &members) != nil || members == nil {
		return object
	}
	maps.DeleteFunc(members, func(_ string, value json.RawMessage) bool { return string(value) == "null" })
	rest, _ := json.Marshal(members) // They have just been decoded.
	return rest
}
