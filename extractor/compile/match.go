package compile

import (
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/parser"
)

// Matcher returns a test for whether a whole note matches a tag query, as
// render.PagesRequest.Select takes one. A note has the tags of its front matter, and every tag
// in its text. A note whose tags cannot be read matches no query.
//
// It fails with a [*QueryError] if the query is malformed.
func Matcher(query string) (func(path string, note parser.ParsedDocument) bool, error) {
	q, err := parseQuery(query)
	if err != nil {
		return nil, err
	}
	return func(_ string, note parser.ParsedDocument) bool {
		x := scan.Of(note)
		if x == nil {
			return false
		}
		properties, err := (scan.Metadata | scan.JSONMetadata).FrontMatter(x.Text).Properties("tags")
		tags := scan.SplitTags(properties["tags"])
		for _, tag := range x.Tags {
			tags = append(tags, tag.Of(x.Text))
		}
		return err == nil && q.newScope(nil, tags).matches
	}, nil
}
