package lspserver

import (
	"context"
	"errors"
	"io"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

func connect(in io.Reader, out io.Writer) jsonrpc2.Conn {
	return jsonrpc2.NewConn(tolerant{jsonrpc2.NewStream(stdio{in, out})}, jsonrpc2.WithCodec(codec{}))
}

// cancellable lets the client cancel the context of a handler.
func cancellable(handle jsonrpc2.Handler) jsonrpc2.Handler {
	handle = protocol.CancelHandler(handle)
	return func(ctx context.Context, message *jsonrpc2.Request) (any, error) {
		// The connection recycles this context when the handler returns. One that watched it
		// for cancellation could still be doing so then, and would panic.
		result, err := handle(context.WithoutCancel(ctx), message)
		if !message.IsCall() {
			return nil, nil // The error of a notification would end the connection.
		}
		return result, err
	}
}

// tolerant answers a message that does not decode, which would else end the connection.
type tolerant struct{ jsonrpc2.Stream }

func (t tolerant) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := t.Stream.Read(ctx)
		if _, isMalformed := errors.AsType[*jsonrpc2.Error](err); !isMalformed {
			return message, size, err
		}
		if _, err := t.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, 0, err
		}
	}
}

// stdio joins two streams, which stay open.
type stdio struct {
	io.Reader
	io.Writer
}

func (stdio) Close() error { return nil }

// codec has the connection read and write the protocol's union types.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error)      { return protocol.Marshal(value) }
func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }
