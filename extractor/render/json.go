package render

import (
	"strings"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/internal/wire"
)

// indentedJSON returns the result as indented JSON. It writes the members itself because the
// entries' texts are nearly all of the output, and encoding/json would scan them twice more.
func indentedJSON(result *extractor.Result) (string, error) {
	const bytesPerItem = 300
	size := bytesPerItem * (len(result.Links) + len(result.ContentIndex) + 1)
	for _, entry := range result.ContentIndex {
		size += len(entry.Content) + len(entry.Content)/8
	}
	var out strings.Builder
	out.Grow(size)
	w := wire.NewWriter(&out)
	w.Object(func() {
		w.Key("contentIndex")
		w.Object(func() {
			for _, entry := range result.ContentIndex {
				w.Key(string(entry.ID))
				w.Object(func() {
					wire.Member(w, "content", entry.Content)
					wire.Member(w, "contentLength", entry.ContentLength)
					wire.Member(w, "sources", entry.Sources)
				})
			}
		})
		wire.List(w, "links", result.Links)
		wire.Member(w, "stats", result.Stats)
		if len(result.Unchecked) > 0 {
			wire.List(w, "unchecked", result.Unchecked)
		}
	})
	err := w.Close()
	return out.String(), err
}
