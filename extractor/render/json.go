package render

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/wire"
)

// indented returns the result's JSON. The contents are nearly all of it, and
// encoding/json would scan them twice more, so they are put in afterwards.
func indented(result *extractor.Result) (string, error) {
	hollow := *result
	hollow.Links, hollow.ContentIndex = []extractor.Link{}, slices.Clone(result.ContentIndex)
	size := 0
	for i := range hollow.ContentIndex {
		size += len(hollow.ContentIndex[i].Content)
		hollow.ContentIndex[i].Content = ""
	}
	rest, err := wire.Indent(&hollow)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	const bytesPerLink = 300
	out.Grow(len(rest) + size + size/8 + bytesPerLink*len(result.Links))
	var content bytes.Buffer
	for _, entry := range result.ContentIndex {
		const key = `"content": ` // Inside a string its quotes would be escaped.
		var before string
		before, rest, _ = strings.Cut(rest, key+`""`)
		content.Reset()
		content.WriteString(before)
		content.WriteString(key)
		if err := wire.Append(&content, entry.Content); err != nil {
			return "", err
		}
		out.Write(content.Bytes())
	}
	err = wire.FillList(&out, rest, "links", result.Links)
	return out.String(), err
}
