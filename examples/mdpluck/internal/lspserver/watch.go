package lspserver

import (
	"context"
	"math"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// The server also looks for changes itself, since many clients send no file events, some send
// them only for their own writes, and none for what lies above the folder.
const (
	minPollDelay = time.Second
	// pollShare keeps the search for changes within a fiftieth of the time.
	pollShare = 50
	// quickCheck is the longest search that is made before each request.
	quickCheck = 10 * time.Millisecond
)

// askForFileEvents asks the client to report changes on disk, if it can.
func (s *server) askForFileEvents() {
	if now, _ := s.current(); now.client.sendsEvents {
		const method = protocol.MethodWorkspaceDidChangeWatchedFiles
		options := protocol.LSPAny(`{"watchers":[{"globPattern":"**/*"}]}`)
		params := &protocol.RegistrationParams{
			Registrations: []protocol.Registration{{ID: method, Method: method, RegisterOptions: options}},
		}
		_, _ = s.conn.Call(s.lifetime, protocol.MethodClientRegisterCapability, params, nil) // Polling goes on anyway.
	}
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) {
	var changed []uri.URI
	for _, event := range params.Changes {
		changed = append(changed, event.URI)
	}
	s.filesChanged(changed...)
}

func (s *server) didRenameFiles(params *protocol.RenameFilesParams) {
	var changed []uri.URI
	for _, file := range params.Files {
		changed = append(changed, uri.URI(file.OldURI), uri.URI(file.NewURI))
	}
	s.filesChanged(changed...)
}

// filesChanged has each snapshot read some files or folders again.
func (s *server) filesChanged(changed ...uri.URI) {
	s.update(func() {
		for _, f := range s.folders {
			var names []string
			for _, address := range changed {
				// Git writes all the time, and each new path would cost the snapshot its indexes.
				if name, ok := f.nameOf(pathOf(address)); ok && !slices.Contains(strings.Split(name, "/"), ".git") {
					names = append(names, name)
				}
			}
			if names != nil {
				f.snapshot = f.snapshot.WithChanges(names...)
			}
		}
	})
	s.followConfigs()
}

// followConfigs opens each folder again whose config has changed.
func (s *server) followConfigs() {
	now, _ := s.current()
	for _, seen := range now.folders {
		if s.stampConfigs(seen) == seen.configStamp {
			continue
		}
		s.update(func() {
			if f := s.original(seen); f != nil {
				s.openFolder(f)
			}
		})
	}
}

// original returns the folder that a copy was made of, or nil if it has been closed or opened
// again since. The caller holds s.mu.
func (s *server) original(seen *folder) *folder {
	for _, f := range s.folders {
		if f.dir == seen.dir && f.configStamp == seen.configStamp {
			return f
		}
	}
	return nil
}

// poll follows the changes on disk until ctx ends.
func (s *server) poll(ctx context.Context) {
	for delay := minPollDelay; ; {
		select {
		case <-ctx.Done():
			return
		case <-time.After(delay):
		}
		start := time.Now()
		s.catchUp(ctx, math.MaxInt64)
		delay = max(minPollDelay, pollShare*time.Since(start))
	}
}

// catchUp follows the configs, and the files of each folder whose last search for changes
// took no longer than a limit.
func (s *server) catchUp(ctx context.Context, limit time.Duration) {
	s.followConfigs()
	now, _ := s.current()
	for _, seen := range now.folders {
		if seen.snapshot == nil || seen.checkTime > limit {
			continue
		}
		start := time.Now()
		names, err := seen.snapshot.ChangedPaths(ctx)
		if err != nil {
			return // ctx has ended.
		}
		s.mu.Lock()
		f := s.original(seen)
		if f != nil {
			f.checkTime = time.Since(start)
		}
		s.mu.Unlock()
		if f != nil && len(names) > 0 {
			s.update(func() { f.snapshot = f.snapshot.WithChanges(names...) })
		}
	}
}
