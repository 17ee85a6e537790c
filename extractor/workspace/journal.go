package workspace

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// The journal stands in the root, and its name says how far the change has come. So
// each stage begins with a rename, which happens whole or not at all, and needs no space.
const (
	draftJournal = ".mdpluck-journal.new"  // is being written; nothing else has been touched
	openJournal  = ".mdpluck-journal"      // any part of the change may have been made
	doneJournal  = ".mdpluck-journal.done" // all of it has been made; backups may remain
)

const (
	journalVersion = 1
	journalAbout   = "mdpluck is changing these files, or was stopped while it did. " +
		"Its next command that changes this tree cleans up. Until then, keep the files named .mdpluck-*."
)

// journal describes a change to several files. It is on disk before the first of them is
// touched, and is never updated: which steps were made can be told from the files.
type journal struct {
	About   string `json:"about"`
	Version int    `json:"version"`
	// ID is part of the name of each temporary file and backup.
	ID string `json:"id"`
	// Separate is set if each file's edit is right without the others. Such edits
	// have no backups, and are never undone.
	Separate bool          `json:"separate,omitempty"`
	Files    []journalFile `json:"files,omitempty"`
	// Folders are those that the moves need made, each after its parent.
	Folders []journalPath `json:"folders,omitempty"`
	Moves   []journalMove `json:"moves,omitempty"`
}

// journalFile is a file that is edited, with the digests of its bytes before and after.
type journalFile struct {
	Path journalPath `json:"path"` // before any move
	Old  string      `json:"old,omitempty"`
	New  string      `json:"new,omitempty"`
}

type journalMove struct {
	From journalPath `json:"from"`
	To   journalPath `json:"to"`
}

// journalPath is a path from the root. It is stored with Go's escapes, since a file's
// name may have bytes that are not UTF-8, which JSON would replace.
type journalPath string

// MarshalText implements encoding.TextMarshaler.
func (p journalPath) MarshalText() ([]byte, error) {
	quoted := strconv.Quote(string(p))
	return []byte(quoted[1 : len(quoted)-1]), nil
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *journalPath) UnmarshalText(text []byte) error {
	name, err := strconv.Unquote(`"` + string(text) + `"`)
	*p = journalPath(name)
	return err
}

func newJournal() *journal {
	return &journal{About: journalAbout, Version: journalVersion, ID: rand.Text()}
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// temporary and backup return where the new and the old text of file i are kept.
func (j *journal) temporary(i int) string { return j.beside(i, "new") }
func (j *journal) backup(i int) string    { return j.beside(i, "old") }

func (j *journal) beside(i int, suffix string) string {
	return path.Join(path.Dir(string(j.Files[i].Path)), fmt.Sprintf(".mdpluck-%s-%d.%s", j.ID, i, suffix))
}

// write puts the journal on disk, unless a later process would refuse to read it.
func (j *journal) write(v volume) error {
	if err := j.check(v); err != nil {
		return err
	}
	data, err := json.MarshalIndent(j, "", "\t")
	if err != nil {
		return err
	}
	if len(data) > source.MaxSize {
		return source.ErrTooLarge
	}
	draft := replacement{volume: v}
	if err := draft.writeTemporary(draftJournal, bytes.NewReader(data)); err != nil {
		return err
	}
	if err := v.Rename(draftJournal, openJournal); err != nil {
		return errors.Join(tree.Cause(err), v.Remove(draftJournal))
	}
	return nil
}

// readJournal reads and checks a journal. It trusts nothing in it, since the file may
// have come with a clone.
func readJournal(v volume, name string) (*journal, error) {
	data, err := readRegular(v, name)
	if err != nil {
		return nil, err
	}
	j := new(journal)
	err = json.Unmarshal(data, j) // It reads the version even if other fields have changed their type.
	if j.Version > journalVersion {
		return nil, fmt.Errorf("it has version %d, which only a later mdpluck can read", j.Version)
	}
	if err = cmp.Or(err, j.check(v)); err != nil {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return j, nil
}

// readRegular reads a file, and refuses a symlink, a pipe, or more than any text that we write.
func readRegular(v volume, name string) ([]byte, error) {
	info, err := v.Lstat(name)
	switch {
	case err != nil:
		return nil, tree.Cause(err)
	case !tree.IsFile(info.Mode()):
		return nil, errNotRegular
	case info.Size() > maxBlob:
		return nil, fmt.Errorf("%w of %d MiB", source.ErrLimit, maxBlob>>20)
	}
	data, err := v.ReadFile(name)
	return data, tree.Cause(err)
}

func (j *journal) check(v volume) error {
	if valid, _ := regexp.MatchString(`^[A-Z0-9]{1,64}$`, j.ID); !valid || j.Version < 1 {
		return errors.New("it lacks a valid version or id")
	}
	names := slices.Clone(j.Folders)
	for _, file := range j.Files {
		names = append(names, file.Path)
	}
	for _, move := range j.Moves {
		names = append(names, move.From, move.To)
	}
	for _, name := range names {
		if err := checkReach(v, string(name)); err != nil {
			return err
		}
	}
	return nil
}

// checkReach fails for a path that a change must not touch: one outside the root, one that
// the journal would overwrite, or one among Git's own files, where a write could make Git run a program.
func checkReach(v volume, name string) error {
	if name == "." || name != path.Clean(name) || !filepath.IsLocal(name) {
		return fmt.Errorf("%q is no path inside the root", name)
	}
	if strings.HasPrefix(strings.ToLower(name), openJournal) {
		return fmt.Errorf("the name %q is kept for the journal", name)
	}
	isGit := func(step string) bool { return strings.EqualFold(step, ".git") }
	if slices.ContainsFunc(strings.Split(filepath.ToSlash(name), "/"), isGit) {
		return fmt.Errorf("%q is Git's own", name)
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := v.Lstat(dir); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return fmt.Errorf("%q lies behind a symlink", name)
		}
	}
	return nil
}
