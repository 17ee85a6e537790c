package extractor

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/mdpluck/mdpluck/internal/wire"
	"github.com/mdpluck/mdpluck/validator"
)

// MarshalJSON gives an object whose keys stand in the order of the entries.
func (index ContentIndex) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, entry := range index {
		key, keyErr := wire.Marshal(string(entry.ID))
		value, valueErr := wire.Marshal(entry)
		if err := errors.Join(keyErr, valueErr); err != nil {
			return nil, err
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(append(append(out, key...), ':'), value...)
	}
	return append(out, '}'), nil
}

// UnmarshalJSON reads what MarshalJSON gives, and keeps the order.
func (index *ContentIndex) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if token, err := decoder.Token(); err != nil || token == nil {
		return err
	} else if token != json.Delim('{') {
		return errors.New("contentIndex is not an object")
	}
	for *index = (ContentIndex{}); decoder.More(); {
		key, err := decoder.Token()
		if err != nil {
			return err
		}
		id, _ := key.(string)
		entry := Entry{ID: ContentID(id)}
		if err := decoder.Decode(&entry); err != nil {
			return err
		}
		*index = append(*index, entry)
	}
	return nil
}

// MarshalJSON gives null for an empty id.
func (id ContentID) MarshalJSON() ([]byte, error) { return wire.Marshal(wire.OrNull(string(id))) }

// MarshalJSON gives null for an empty anchor.
func (s Source) MarshalJSON() ([]byte, error) {
	return wire.Marshal(struct {
		TargetFile string               `json:"targetFile"`
		Path       string               `json:"path"`
		Anchor     *string              `json:"anchor"`
		AnchorType validator.AnchorType `json:"anchorType"`
		StartLine  int                  `json:"startLine"`
		EndLine    int                  `json:"endLine"`
	}{s.TargetFile, s.Path, wire.OrNull(s.Anchor), s.AnchorType, s.StartLine, s.EndLine})
}
