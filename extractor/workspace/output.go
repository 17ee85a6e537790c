package workspace

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// ErrNotEarlierResult refuses to replace a Markdown file that a person may have written.
var ErrNotEarlierResult = errors.New("it holds other text, which would be lost")

// Output is a file or stream for the result of a run. It may lie outside the root.
type Output struct {
	// Name is the path as the user knows it, for messages.
	Name string
	// Path is from the root, with symlinks followed, and may start with "..". It
	// is empty for a standard stream, a device or a pipe.
	Path string
	// Sources are files, from the root, that the run takes text from. Write
	// refuses to replace one.
	Sources []string
	// IsEarlierResult, if not nil, guards notes: Write replaces a Markdown file
	// that is not blank only if this accepts its text, and else fails with
	// [ErrNotEarlierResult].
	IsEarlierResult func(text string) bool

	workspace *Workspace
	onDisk    string
	inRoot    bool // it is written through the root, with the folders that it needs
}

// Output returns the output at a user's path. It writes nothing yet.
func (w *Workspace) Output(name string) *Output {
	out := &Output{workspace: w, Name: name, onDisk: startingAt(w.cwd, name)}
	if !isStream(out.onDisk) {
		out.onDisk = realPath(out.onDisk)
		out.Path = relative(w.dir, out.onDisk)
	}
	return out
}

// OutputInRoot returns the output at a path from the root. Its Write makes the
// folders that it needs, and follows no symlink out of the root.
func (w *Workspace) OutputInRoot(name string) *Output {
	return &Output{Path: name, workspace: w, Name: w.Display(name), onDisk: w.onDisk(name), inRoot: true}
}

// Check returns the refusal that Write would give as things stand, so that a long
// run need not be made first.
func (o *Output) Check() error { return o.prepare(false, func(*replacement) error { return nil }) }

// Write replaces a file as [Workspace.ApplyFix] does, or adds to a stream.
func (o *Output) Write(text string) error {
	return o.prepare(true, func(r *replacement) error {
		if r == nil {
			return appendTo(o.onDisk, []byte(text))
		}
		return r.commit([]byte(text))
	})
}

// prepare calls use, unless the output is refused. A stream has no replacement.
func (o *Output) prepare(makeFolders bool, use func(*replacement) error) (err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot write %s: %w", o.Name, tree.Cause(err))
		}
	}()
	if err := o.spareSources(); err != nil {
		return err
	}
	v, name := o.workspace.mount(o.workspace.root), o.Path
	switch {
	case o.Path == "":
		return use(nil)
	case !o.inRoot:
		dir, err := os.OpenRoot(filepath.Dir(o.onDisk))
		if err != nil {
			return err
		}
		defer func() { _ = dir.Close() }()
		v, name = o.workspace.mount(dir), filepath.Base(o.onDisk)
	case makeFolders:
		if err := o.workspace.root.MkdirAll(path.Dir(name), 0o777); err != nil {
			return err
		}
	}
	r, err := newReplacement(v, name)
	if err == nil {
		err = o.spareNote(r)
	}
	if err != nil {
		return err
	}
	return use(r)
}

func (o *Output) spareSources() error {
	target, err := os.Stat(o.onDisk)
	if err != nil || !tree.IsFile(target.Mode()) {
		return nil // There is nothing to overwrite.
	}
	for _, name := range o.Sources {
		if info, err := os.Stat(o.workspace.onDisk(name)); err == nil && os.SameFile(info, target) {
			return fmt.Errorf("refusing to overwrite %s, which this run takes text from", o.workspace.Display(name))
		}
	}
	return nil
}

func (o *Output) spareNote(r *replacement) error {
	if r.old == nil || o.IsEarlierResult == nil || !source.IsMarkdown(r.name) && !source.IsMarkdown(o.Name) {
		return nil
	}
	if err := r.read(); err != nil {
		return err
	}
	if text, _, err := source.Decode(string(r.before)); err != nil || !source.IsBlank(text) && !o.IsEarlierResult(text) {
		return ErrNotEarlierResult
	}
	return nil
}
