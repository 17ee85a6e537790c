package lspserver

import (
	"context"
	"errors"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
)

// codeRequestFailed is for a request that is well formed and cannot be carried out.
const codeRequestFailed jsonrpc2.Code = -32803

// handle answers a request, or acts on a notification.
func (s *server) handle(ctx context.Context, message *jsonrpc2.Request) (any, error) {
	result, err := s.dispatch(ctx, message)
	_, hasCode := errors.AsType[*jsonrpc2.Error](err)
	switch {
	case err == nil:
		return result, nil
	case !message.IsCall():
		text := fmt.Sprintf("%s: %v", message.Method(), err)
		go s.notify(protocol.MethodWindowLogMessage, &protocol.LogMessageParams{
			Type: protocol.MessageTypeError, Message: text,
		})
		return nil, nil
	case hasCode:
		return nil, err
	}
	return nil, jsonrpc2.NewError(codeRequestFailed, wording.Error(err))
}

func (s *server) dispatch(ctx context.Context, message *jsonrpc2.Request) (_ any, err error) {
	defer recoverInto(&err)
	c := call{ctx, s, message}
	switch method := message.Method(); {
	case method == protocol.MethodExit:
		s.exit()
		return nil, nil
	case s.phase == starting && method == protocol.MethodInitialize:
		return decoded(c, s.initialize)
	case s.phase == starting:
		return nil, jsonrpc2.NewError(jsonrpc2.ServerNotInitialized, "the server is not initialized")
	case s.phase == shutDown || method == protocol.MethodInitialize:
		return nil, jsonrpc2.ErrInvalidRequest
	}
	switch message.Method() {
	case protocol.MethodInitialized:
		go s.askForFileEvents()
		return nil, nil
	case protocol.MethodShutdown:
		s.phase = shutDown
		return nil, nil

	case protocol.MethodTextDocumentDidOpen:
		return notification(c, s.didOpen)
	case protocol.MethodTextDocumentDidChange:
		return notification(c, s.didChange)
	case protocol.MethodTextDocumentDidSave:
		return notification(c, s.didSave)
	case protocol.MethodTextDocumentDidClose:
		return notification(c, s.didClose)
	case protocol.MethodWorkspaceDidChangeWatchedFiles:
		return notification(c, s.didChangeWatchedFiles)
	case protocol.MethodWorkspaceDidRenameFiles:
		return notification(c, s.didRenameFiles)
	case protocol.MethodWorkspaceDidChangeWorkspaceFolders:
		return notification(c, s.didChangeFolders)

	case protocol.MethodTextDocumentDefinition:
		return request(c, definition)
	case protocol.MethodTextDocumentDocumentLink:
		return request(c, documentLinks)
	case protocol.MethodTextDocumentHover:
		return request(c, hover)
	case protocol.MethodTextDocumentCompletion:
		return request(c, completion)
	case protocol.MethodTextDocumentReferences:
		return request(c, references)
	case protocol.MethodTextDocumentDocumentSymbol:
		return request(c, documentSymbols)
	case protocol.MethodWorkspaceSymbol:
		return request(c, workspaceSymbols)
	case protocol.MethodTextDocumentPrepareRename:
		return request(c, prepareRename)
	case protocol.MethodTextDocumentRename:
		return request(c, s.rename)
	case protocol.MethodWorkspaceWillRenameFiles:
		return request(c, s.willRenameFiles)
	case protocol.MethodTextDocumentCodeAction:
		return request(c, codeActions)
	}
	return jsonrpc2.MethodNotFoundHandler(ctx, message)
}

// call is a message that is being handled.
type call struct {
	ctx     context.Context
	server  *server
	message *jsonrpc2.Request
}

// decoded calls a handler with the message's parameters.
func decoded[Params, Result any](c call, handle func(*Params) (Result, error)) (any, error) {
	params := new(Params)
	if err := protocol.Unmarshal(c.message.Params(), params); err != nil {
		return nil, fmt.Errorf("%w: %w", jsonrpc2.ErrInvalidParams, err)
	}
	return handle(params)
}

func notification[Params any](c call, handle func(*Params)) (any, error) {
	return decoded(c, func(params *Params) (any, error) {
		handle(params)
		return nil, nil
	})
}

// request runs a handler on the present state, beside later messages. It is cancelled if the
// client asks for that, or edits a text.
func request[Params, Result any](c call, handle func(context.Context, *state, *Params) (Result, error)) (any, error) {
	return decoded(c, func(params *Params) (any, error) {
		c.server.catchUp(c.ctx, quickCheck)
		now, epoch := c.server.current()
		ctx, cancel := context.WithCancel(c.ctx)
		defer cancel()
		// An editor goes on using a list of completions while the user types.
		if c.message.Method() != protocol.MethodTextDocumentCompletion {
			defer context.AfterFunc(epoch, cancel)()
		}
		jsonrpc2.Async(c.ctx)
		result, err := handle(ctx, now, params)
		switch {
		case c.ctx.Err() != nil:
			return nil, protocol.ErrRequestCancelled
		case ctx.Err() != nil:
			return nil, protocol.ErrContentModified
		case errors.Is(err, errNotServed):
			return nil, nil
		}
		return result, err
	})
}
