package validator

import (
	"context"
	"errors"
	"fmt"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

// Snapshot is one state of a tree, for many calls and goroutines to share. Make
// one with [Validator.Snapshot]. Packages extractor, compile and locate can run
// on it too.
//
// It lists each folder and reads each file once, when a call first needs it, and
// keeps what it has read. It never sees a later change to those; what it has not
// yet needed, it sees as it is then. [Snapshot.WithBuffer], [Snapshot.WithChanges]
// and [Snapshot.Refresh] give a successor that shares all that still holds, and
// leave the snapshot itself as it is.
type Snapshot resolve.Snapshot

func (s *Snapshot) engine() *resolve.Snapshot { return (*resolve.Snapshot)(s) }

// WithBuffer returns a successor in which the file at path has unsaved content,
// for every link and sweep. The file and its folders need not exist. Nil content
// drops the buffer. It fails if the path leaves the root.
//
// Its cost does not depend on the size of the tree, and neither does that of checking
// the file afterwards. The indexes of names, routes and backlinks are built again only
// if the file is new, is not Markdown, or is a page whose front matter has changed.
func (s *Snapshot) WithBuffer(path string, content []byte) (*Snapshot, error) {
	next, err := s.engine().WithBuffer(path, content)
	return (*Snapshot)(next), err
}

// WithChanges returns a successor that will read the paths again. Give it each file
// or folder that was edited, made or removed, and both paths of one that moved.
// Buffers stay.
func (s *Snapshot) WithChanges(paths ...string) *Snapshot {
	return (*Snapshot)(s.engine().Changed(paths))
}

// WithCitePaths returns a snapshot of the same files as if the validator had been made with
// that [WithCitePaths]. No file is read again. If nothing changes, it returns s itself.
func (s *Snapshot) WithCitePaths(on bool) *Snapshot { return (*Snapshot)(s.engine().WithCitePaths(on)) }

// Refresh is like WithChanges for a caller who does not know what changed. It lists
// again each folder that has been listed, and asks for the size and time of each
// file that has been read. A file with no time, or one that was changed within
// two seconds of being read, is read again and compared.
func (s *Snapshot) Refresh(ctx context.Context) (*Snapshot, error) {
	next, err := s.engine().Refresh(ctx)
	return (*Snapshot)(next), err
}

// ChangedPaths looks at the files as [Snapshot.Refresh] does, and returns the sorted paths of
// those that were edited, made or removed since the snapshot saw them. A folder stands for all in
// it. It is for a caller who polls, and wants to do nothing while nothing changes. Give the paths
// to [Snapshot.WithChanges], on this snapshot or on a successor.
func (s *Snapshot) ChangedPaths(ctx context.Context) ([]string, error) {
	return s.engine().Tree().Changes(ctx)
}

// Files returns the Markdown files that Validate would check for a request,
// sorted. It reads none of them. It fails if a requested path does not exist. If
// a folder or symlink cannot be read, it returns the other files with an error.
func (s *Snapshot) Files(ctx context.Context, request Request) ([]string, error) {
	_, swept, err := s.sources(ctx, request)
	if err != nil {
		return nil, err
	}
	var files []string
	var failures []error
	for _, file := range swept {
		if file.Err == nil {
			files = append(files, file.Path)
		} else if _, isSkipped := errors.AsType[tree.Skipped](file.Err); !isSkipped {
			failures = append(failures, fmt.Errorf("%s: %w", file.Path, file.Err))
		}
	}
	return files, errors.Join(failures...)
}

// Resolve gives the verdict on one link, as if it stood in the Markdown file at
// path. The link may come from a [parser.ParsedDocument], or be made by the
// caller: Kind, Path and Fragment are enough. A broken link is no error.
func (s *Snapshot) Resolve(ctx context.Context, path string, link parser.Link) (Link, error) {
	entry, from, err := s.openNamed(ctx, path, s.engine().Markdown)
	if err != nil {
		return Link{}, err
	}
	c := resolve.Citation{File: entry.Path, From: from, Link: *from.Adopt(link)}
	if c.Verdict, err = s.engine().Check(ctx, from, &c.Link); err != nil {
		return Link{}, err
	}
	return s.newLink(&c), nil
}
