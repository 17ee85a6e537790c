package workspace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// These stand at the top of an output folder.
const (
	exportPrefix    = ".mdpluck-export"
	exportList      = exportPrefix + ".json"
	exportTemporary = exportPrefix + ".new" // the one file that is being written
)

const (
	exportVersion = 1
	exportAbout   = "mdpluck export wrote these files, and replaces or removes no others. Do not edit this list."
)

// storedList is an export's list as it is on disk.
type storedList struct {
	About   string       `json:"about"`
	Version int          `json:"version"`
	Files   []listedFile `json:"files"`
}

// listedFile is a file that belongs to the export while its bytes have one of two digests.
type listedFile struct {
	Path   journalPath `json:"path"`
	SHA256 string      `json:"sha256,omitempty"`
	// Pending is that of the bytes which an export was about to write.
	Pending string `json:"pending,omitempty"`
}

// readList fills m.listed. It trusts nothing in the list, since that may have come with a clone.
func (m *mirror) readList() error {
	m.listed = map[string]listedFile{}
	data, err := readRegular(m.volume, exportList)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		err = m.parseList(data)
	}
	if err != nil {
		return fmt.Errorf("cannot use the list %s, so nothing was changed: %w", m.out.Display(exportList), err)
	}
	return nil
}

func (m *mirror) parseList(data []byte) error {
	var list storedList
	// This reads the version even if other fields have changed their type.
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &list)
	if list.Version > exportVersion {
		return fmt.Errorf("it has version %d, which only a later mdpluck can read", list.Version)
	}
	if err = cmp.Or(err, m.adopt(list)); err != nil {
		return fmt.Errorf("it is damaged (%w): restore it, or delete it and the files that were exported", err)
	}
	m.stored, err = m.encodeList()
	return err
}

func (m *mirror) adopt(list storedList) error {
	if list.Version < 1 || list.Files == nil {
		return errors.New("it lacks a valid version or its files")
	}
	digests := regexp.MustCompile(`^(?:[0-9a-f]{64} (?:[0-9a-f]{64})?| [0-9a-f]{64})$`)
	for _, file := range list.Files {
		name := string(file.Path)
		if err := m.checkPath(name); err != nil {
			return err
		}
		if _, repeated := m.listed[name]; repeated || !digests.MatchString(file.SHA256+" "+file.Pending) {
			return fmt.Errorf("%q stands twice, or has no valid digest", name)
		}
		m.listed[name] = file
	}
	return nil
}

// checkPath fails for a path that an export must not touch.
func (m *mirror) checkPath(name string) error {
	if strings.HasPrefix(strings.ToLower(name), exportPrefix) {
		return fmt.Errorf("the name %q is kept for the list", name)
	}
	return checkReach(m.volume, name)
}

func (m *mirror) encodeList() ([]byte, error) {
	list := storedList{About: exportAbout, Version: exportVersion, Files: []listedFile{}}
	for _, name := range slices.Sorted(maps.Keys(m.listed)) {
		list.Files = append(list.Files, m.listed[name])
	}
	data, err := json.MarshalIndent(list, "", "\t")
	return append(data, '\n'), err
}

// writeList stores m.listed, unless the list on disk already says the same.
func (m *mirror) writeList() error {
	data, err := m.encodeList()
	if err != nil || bytes.Equal(data, m.stored) {
		return err
	}
	r, err := newReplacement(m.volume, exportList)
	if err == nil {
		err = r.commitThrough(exportTemporary, bytes.NewReader(data))
	}
	if err != nil {
		return m.failure("write", exportList, err)
	}
	m.stored = data
	return nil
}
