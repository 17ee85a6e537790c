package workspace

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor/render"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
	"github.com/mdpluck/mdpluck/validator"
)

// ErrExportConflict is wrapped by the error for a file that an export leaves alone, since it did
// not write what the file holds.
var ErrExportConflict = errors.New("it is not as an export wrote it")

// ExportResult says what an export did. Its paths start at the output folder, and are sorted.
type ExportResult struct {
	*render.PagesResult
	// Written has the files that were made or replaced, and Withdrawn those that were removed.
	Written, Withdrawn []string
	// Foreign has the files that were already as they should be, though no export wrote them.
	// They will never be replaced or withdrawn.
	Foreign []string
}

// Export writes the pages of a request and their attachments into a folder, which is a user's
// path. It always leaves out drafts and keeps front matter. Unless the request has a hook for
// them, broken links become their own text, since they would fail the build of some generators.
//
// The folder may hold other files. A list in it says which ones an export wrote, so that the
// next one withdraws those that are no longer published. It does not touch a file that is
// already right, and writes each other one whole or not at all. After a failure or an
// interrupt, run it again. No folder that has such a list is read as part of the tree.
//
// It never replaces or removes a file that it did not write, or that was edited since. It does
// all the rest, and returns a result with an error that wraps [ErrExportConflict]. If the list is
// damaged or of a later version, it changes nothing.
func (w *Workspace) Export(ctx context.Context, folder string, request render.PagesRequest) (*ExportResult, error) {
	if folder == "" {
		return nil, errors.New("cannot export to a folder with no name")
	}
	dir := realPath(startingAt(w.cwd, folder))
	if contains(dir, w.dir) {
		return nil, fmt.Errorf("cannot export to %s: it holds the root, %s", folder, w.Display("."))
	}
	for _, name := range request.Paths {
		if contains(dir, w.onDisk(name)) {
			return nil, fmt.Errorf("cannot export to %s: it holds the source %s", folder, w.Display(name))
		}
	}
	request.SkipDrafts = true
	request.KeepFrontMatter = true
	if request.BrokenLink == nil {
		request.BrokenLink = func(string, parser.Link) (string, error) { return "", nil }
	}
	sources := withoutExports{w.files(), relative(w.dir, dir)}
	snapshot := (*resolve.Engine)(w.validator).Over(sources).Snapshot()
	pages, err := render.Pages(ctx, (*validator.Snapshot)(snapshot), request)
	if err != nil {
		return nil, err
	}

	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, fmt.Errorf("cannot export to %s: %w", folder, tree.Cause(err))
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot export to %s: %w", folder, tree.Cause(err))
	}
	defer func() { _ = root.Close() }()
	out := &Workspace{root: root, dir: dir, cwd: w.cwd}
	unlock, err := out.lock(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	m := &mirror{out: out, volume: w.volumeOf(root), result: &ExportResult{PagesResult: pages}}
	if err := m.readList(); err != nil {
		return nil, err
	}
	return m.result, m.update(ctx, filesOf(pages, sources))
}

// exportFile is a file that the output folder is to have.
type exportFile struct {
	path string
	open func() (io.ReadCloser, error)
}

// filesOf returns the pages and attachments, sorted by path.
func filesOf(pages *render.PagesResult, sources fs.FS) (files []exportFile) {
	for _, page := range pages.Pages {
		open := func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(page.Text)), nil }
		files = append(files, exportFile{page.Name, open})
	}
	for _, name := range pages.Attachments {
		files = append(files, exportFile{name, func() (io.ReadCloser, error) { return sources.Open(name) }})
	}
	slices.SortFunc(files, func(a, b exportFile) int { return strings.Compare(a.path, b.path) })
	return files
}

// withoutExports is the root's files, less the output folder, and with every other folder that
// has an export's list shown as empty. Such a folder may still hold a note that has since
// become a draft. A snapshot finds files only through listings, so it cannot reach these.
type withoutExports struct {
	gitFS
	output string // from the root
}

// ListDirectly declines, so that every listing comes from ReadDir.
func (withoutExports) ListDirectly(string, func([]byte, fs.FileMode)) bool { return false }

func (s withoutExports) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := s.gitFS.ReadDir(dir)
	if dir != "." && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == exportList }) {
		return nil, nil
	}
	return slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return path.Join(dir, e.Name()) == s.output }), err
}
