package lspserver

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/extractor/workspace"
	"github.com/mdpluck/mdpluck/validator"
)

// folder is one of the client's folders, with the root that the CLI would find from there.
type folder struct {
	dir string // as the client spells it
	// configStamp tells whether a config has changed since the folder was last opened.
	configStamp string

	// The rest is zero until the folder has been opened with a sound config.

	workspace *workspace.Workspace
	snapshot  *validator.Snapshot
	// open has the open documents under the root, by their path from it.
	open map[string]*document
	// checkTime is how long the last search for changes on disk took.
	checkTime time.Duration
}

// pathOf returns the path of a file on disk, or "" for any other URI.
func pathOf(address uri.URI) string {
	parsed, err := uri.Parse(string(address))
	if err != nil || !parsed.IsFile() {
		return ""
	}
	return filepath.Clean(parsed.FsPath())
}

// nameOf returns a file's path from the root. It fails if the file lies outside.
func (f *folder) nameOf(path string) (name string, ok bool) {
	if f.workspace == nil || path == "" {
		return "", false
	}
	name = f.workspace.FromRoot(path)
	return name, filepath.IsLocal(name)
}

// ownerOf returns the folder with the deepest root that holds a file, or nil, and the
// file's path from that root.
func (st *state) ownerOf(path string) (owner *folder, name string) {
	for _, f := range st.folders {
		if inside, ok := f.nameOf(path); ok && (owner == nil || len(inside) < len(name)) {
			owner, name = f, inside
		}
	}
	return owner, name
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	for _, removed := range params.Event.Removed {
		s.closeFolders(func(f *folder) bool { return f.dir == pathOf(removed.URI) })
	}
	for _, added := range params.Event.Added {
		if dir := pathOf(added.URI); dir != "" {
			s.update(func() { s.addFolder(dir) })
		}
	}
}

// addFolder starts to serve a folder. The caller holds s.mu.
func (s *server) addFolder(dir string) {
	if !slices.ContainsFunc(s.folders, func(f *folder) bool { return f.dir == dir }) {
		s.folders = append(s.folders, &folder{dir: dir})
		s.openFolder(s.folders[len(s.folders)-1])
	}
}

func (s *server) closeFolders(isChosen func(*folder) bool) {
	s.update(func() {
		for _, f := range s.folders {
			if isChosen(f) {
				s.release(f)
			}
		}
		s.folders = slices.DeleteFunc(s.folders, isChosen)
	})
}

// release closes a folder's workspace, and cancels the requests that may read through it.
// The caller holds s.mu.
func (s *server) release(f *folder) {
	if f.workspace != nil {
		s.startEpoch()
		_ = f.workspace.Close() // Nothing was written.
	}
}

// openFolder finds a folder's root and reads its config. If that fails it tells the user,
// and the folder keeps the settings that it had. The caller holds s.mu.
func (s *server) openFolder(f *folder) {
	options := s.options
	options.Dir = f.dir
	options.Validator = append(slices.Clone(options.Validator),
		validator.WithStrictSecrets(), // A hover names whatever file a link does.
		// The snapshot keeps the current documents, so a large cache would gather old versions.
		validator.WithCache(&cache.Memory{MaxBytes: 4 << 20}),
	)
	f.configStamp = s.stampConfigs(f)
	w, err := options.Open()
	if err != nil {
		s.show(protocol.MessageTypeError, f.dir+": "+wording.Error(err))
		return
	}
	s.release(f)
	f.workspace = w
	f.snapshot = w.Validator().Snapshot()
	f.open = map[string]*document{}
	f.checkTime = 0
	for _, doc := range s.documents {
		f.lay(doc)
	}
}

// stampConfigs returns a text that changes whenever a config does that may bear on a folder.
func (s *server) stampConfigs(f *folder) string {
	dir := f.dir
	if s.options.Root != "" {
		dir = s.options.Root
	}
	dir = followSymlinks(dir)
	var stamp strings.Builder
	for below := ""; dir != below; below, dir = dir, filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, ".mdpluck.yaml")); err == nil {
			fmt.Fprintln(&stamp, dir, info.Size(), info.ModTime(), info.Mode())
		}
	}
	return stamp.String()
}

// followSymlinks returns a path as it is if it leads nowhere.
func followSymlinks(path string) string {
	if followed, err := filepath.EvalSymlinks(path); err == nil {
		return followed
	}
	return path
}
