// Package lspserver gives an editor the library's verdicts, by the Language Server Protocol.
// It has no link rule of its own, uses only the public API, and writes no file.
//
// Notifications are handled one at a time, and change the state. Each request runs in a
// goroutine of its own, on a copy of the state as it was when the request came.
package lspserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mdpluck/mdpluck/extractor/workspace"
)

// ErrNoShutdown says that the client told the server to exit without shutting it down first.
// The protocol then asks for the exit status 1.
var ErrNoShutdown = errors.New("told to exit before a shutdown")

// Run serves one client until it says to exit or hangs up, or until ctx ends. The options
// hold for each of the client's folders, and the client is told the version.
func Run(ctx context.Context, in io.Reader, out io.Writer, options workspace.Options, version string) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{
		conn:     connect(in, out),
		lifetime: ctx,
		options:  options,
		version:  version,
		exited:   make(chan error, 1),
		changed:  make(chan struct{}, 1),
		state:    state{documents: map[uri.URI]*document{}},
	}
	s.epoch, s.endEpoch = context.WithCancel(ctx)
	defer s.closeFolders(func(*folder) bool { return true })
	s.conn.Go(ctx, cancellable(s.handle))
	go s.publishDiagnostics(ctx)
	go s.poll(ctx)
	select {
	case err := <-s.exited:
		return err
	case <-s.conn.Done():
		return s.conn.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
}

type server struct {
	conn     jsonrpc2.Conn
	lifetime context.Context
	options  workspace.Options
	version  string
	exited   chan error
	// changed wakes the goroutine that publishes diagnostics.
	changed chan struct{}
	// phase and hasNoFolders are used only by the goroutine that reads messages.
	phase phase
	// hasNoFolders is set if the client gave none, so that each file's own folder is served.
	hasNoFolders bool

	mu sync.Mutex
	state
	// epoch ends when a text is edited or a folder is closed, which makes running requests stale.
	epoch    context.Context
	endEpoch context.CancelFunc
}

// state is all that an answer depends on.
type state struct {
	client    clientTraits
	folders   []*folder
	documents map[uri.URI]*document
}

// current returns a copy of the state that no later message changes, and its epoch.
func (s *server) current() (*state, context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := &state{s.client, slices.Clone(s.folders), maps.Clone(s.documents)}
	for i, f := range now.folders {
		now.folders[i] = new(*f)
		now.folders[i].open = maps.Clone(f.open)
	}
	return now, s.epoch
}

// update changes the state, and has the diagnostics worked out again.
func (s *server) update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
	select {
	case s.changed <- struct{}{}:
	default: // It is due already.
	}
}

// startEpoch cancels the running requests. The caller holds s.mu.
func (s *server) startEpoch() {
	s.endEpoch()
	s.epoch, s.endEpoch = context.WithCancel(s.lifetime)
}

// show has the editor show a message. It does not wait, since the client may not be reading.
func (s *server) show(level protocol.MessageType, message string) {
	params := &protocol.ShowMessageParams{Type: level, Message: "mdpluck: " + message}
	go s.notify(protocol.MethodWindowShowMessage, params)
}

// notify sends a notification. If that fails the connection ends, and Run says why.
func (s *server) notify(method string, params any) { _ = s.conn.Notify(s.lifetime, method, params) }

// recoverInto turns a panic into an error, so that a bug costs one answer and not the server.
func recoverInto(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("%w: %v", jsonrpc2.ErrInternal, cause)
	}
}
