package parser

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
)

// Tag is a #tag in a document's body, or one of the "tags" of its front matter.
type Tag struct {
	// Name is as written, without "#".
	Name string
	// Span covers a tag in the body, with its "#". It is zero for one in the front matter.
	Span Span
}

// Tags returns a document's tags in source order, repeats included. Code and comments
// hold none. If the front matter's tags cannot be read, it returns the others with an error.
func Tags(doc ParsedDocument) ([]Tag, error) {
	index := scan.Of(doc)
	if index == nil {
		return nil, nil
	}
	var tags []Tag
	properties, err := index.FrontMatter.Properties("tags")
	for _, name := range scan.SplitTags(properties["tags"]) {
		tags = append(tags, Tag{Name: strings.TrimPrefix(name, "#")})
	}
	for _, span := range index.Tags {
		tags = append(tags, Tag{Name: span.Of(index.Text)[len("#"):], Span: Span(span)})
	}
	return tags, err
}
