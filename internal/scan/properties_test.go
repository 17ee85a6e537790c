package scan_test

import (
	"testing"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/internal/scan"
)

func TestPickReadsANestedBlockOfOneLine(t *testing.T) {
	text := "---\naliases:\n  - /old/\nbuild: \r\n  render: never\r\nslug: a \n\ntitle:\n  Hi\n---\n"
	picked := scan.FindFrontMatter(text).Pick("aliases", "build", "slug", "title")
	fixture.Equal(t, "aliases", picked.Get("aliases").Strings(), []string{"/old/"})
	fixture.Equal(t, "build.render", picked.Get("build", "render").String(), "never")
	fixture.Equal(t, "slug", picked.Get("slug").String(), "a")
	fixture.Equal(t, "title", picked.Get("title").String(), "Hi")
}
