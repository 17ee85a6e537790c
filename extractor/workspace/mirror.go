package workspace

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/validator"
)

// mirror brings an output folder into line with the files of an export.
//
// Before any file is written, the list is given the digests of both its old and its new bytes.
// So wherever an export is stopped, the next one knows all that it wrote.
type mirror struct {
	out    *Workspace // has the output folder as its root
	volume volume
	result *ExportResult

	listed map[string]listedFile
	stored []byte // what encodeList gives for the list on disk, or nil if there is none
	// refusals has an error for each file that is left as it is, though it should change.
	refusals []error
}

// pendingFile is a file that has to be written.
type pendingFile struct {
	exportFile
	*replacement
}

// update takes the files sorted by path. It withdraws first, so that nothing which fails later
// keeps a private note published.
func (m *mirror) update(ctx context.Context, files []exportFile) error {
	err := m.withdrawAllBut(ctx, files)
	if err == nil {
		err = m.writeAll(ctx, files)
	}
	return errors.Join(append(m.refusals, err)...)
}

func (m *mirror) withdrawAllBut(ctx context.Context, files []exportFile) error {
	if _, err := m.volume.Lstat(exportTemporary); err == nil { // An export was killed.
		if err := m.volume.Remove(exportTemporary); err != nil {
			return m.failure("remove", exportTemporary, err)
		}
	}
	gone := maps.Clone(m.listed)
	for _, file := range files {
		delete(gone, file.path)
	}
	for _, name := range slices.Sorted(maps.Keys(gone)) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := m.withdraw(name); err != nil {
			m.refusals = append(m.refusals, m.failure("withdraw", name, err))
		}
	}
	return nil
}

// withdraw removes a listed file, and the folders that it leaves empty, since their names may be private too.
func (m *mirror) withdraw(name string) error {
	present, err := m.digestOf(name)
	switch {
	case err != nil:
		return err
	case present != "" && !m.owns(name, present):
		return ErrExportConflict
	case present != "":
		if err := m.volume.Remove(name); err != nil {
			return err
		}
		m.result.Withdrawn = append(m.result.Withdrawn, name)
	}
	delete(m.listed, name)
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := m.volume.Lstat(dir); err == nil && (!info.IsDir() || m.volume.Remove(dir) != nil) {
			break
		}
	}
	return nil
}

func (m *mirror) writeAll(ctx context.Context, files []exportFile) error {
	var pending []pendingFile
	for _, file := range files {
		if err := ctx.Err(); err != nil {
			return err
		}
		if r, err := m.prepare(file); err != nil {
			m.refusals = append(m.refusals, m.failure("write", file.path, err))
		} else if r != nil {
			pending = append(pending, pendingFile{file, r})
		}
	}
	if err := m.writeList(); err != nil {
		return err
	}
	for _, file := range pending {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := m.write(file); err != nil {
			return m.failure("write", file.path, err)
		}
	}
	return m.writeList()
}

// prepare updates a file's entry in m.listed. It returns nil if the file is already right.
func (m *mirror) prepare(file exportFile) (*replacement, error) {
	if err := m.checkPath(file.path); err != nil {
		return nil, err
	}
	wanted, err := digestFrom(file.open())
	if err != nil {
		return nil, fmt.Errorf("cannot read its source: %w", tree.Cause(err))
	}
	// This comes first, so that a save after the digest is taken makes the replacement fail.
	r, unwritable := newReplacement(m.volume, file.path)
	present, err := m.digestOf(file.path)
	entry := listedFile{Path: journalPath(file.path), SHA256: present}
	_, isListed := m.listed[file.path]
	switch {
	case err != nil:
		return nil, err
	case present == wanted && isListed:
		m.listed[file.path] = entry
		return nil, nil
	case present == wanted:
		m.result.Foreign = append(m.result.Foreign, file.path)
		return nil, nil
	case present != "" && !m.owns(file.path, present):
		return nil, ErrExportConflict
	case unwritable != nil:
		return nil, unwritable
	}
	entry.Pending = wanted
	m.listed[file.path] = entry
	return r, nil
}

func (m *mirror) write(file pendingFile) error {
	content, err := file.open()
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	if err := m.volume.MkdirAll(path.Dir(file.path), 0o777); err != nil {
		return err
	}
	hash := sha256.New()
	if err := file.writeTemporary(exportTemporary, io.TeeReader(content, hash)); err != nil {
		return err
	}
	entry := m.listed[file.path]
	err = validator.ErrChanged // An attachment was saved again, and the list would not know these bytes.
	if hex.EncodeToString(hash.Sum(nil)) == entry.Pending {
		err = file.swapIn(exportTemporary)
	}
	if err != nil {
		return errors.Join(err, m.volume.Remove(exportTemporary))
	}
	m.listed[file.path] = listedFile{Path: entry.Path, SHA256: entry.Pending}
	m.result.Written = append(m.result.Written, file.path)
	return nil
}

// owns reports whether an export wrote bytes with a digest to a file.
func (m *mirror) owns(name, digest string) bool {
	return digest == m.listed[name].SHA256 || digest == m.listed[name].Pending
}

// digestOf returns the digest of a file in the output folder, or "" if there is none.
func (m *mirror) digestOf(name string) (string, error) {
	info, err := m.volume.Lstat(name)
	switch {
	case isAbsent(err):
		return "", nil
	case err != nil:
		return "", err
	case !tree.IsFile(info.Mode()):
		return "", fmt.Errorf("%w: %w", ErrExportConflict, errNotRegular)
	}
	return digestFrom(m.volume.Open(name))
}

// digestFrom takes the results of opening a file, and reads and closes it.
func digestFrom(file io.ReadCloser, err error) (string, error) {
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

func (m *mirror) failure(verb, name string, err error) error {
	return fmt.Errorf("cannot %s %s: %w", verb, m.out.Display(name), tree.Cause(err))
}
