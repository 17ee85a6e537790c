package mcpserver

import (
	"io/fs"
	"path"
	"path/filepath"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/strategy"
)

// The arguments of the tools. A model reads the jsonschema tags.
type (
	extractArguments struct {
		Source    string `json:"source" jsonschema:"a Markdown file, or one section of it such as plan.md#task-3"`
		Query     string `json:"query,omitempty" jsonschema:"a question, by which to choose if not all fits"`
		MaxTokens int    `json:"max_tokens,omitempty" jsonschema:"the budget; 8000 by default"`
		Depth     int    `json:"depth,omitempty" jsonschema:"how many links away to go; 1 by default"`
		FullFiles bool   `json:"full_files,omitempty" jsonschema:"also take files that are linked without an anchor"`

		Take   strategy.Shape `json:"take,omitempty" jsonschema:"what to take of each target; all by default"`
		Shrink *bool          `json:"shrink,omitempty" jsonschema:"outline what does not fit; true by default"`
		alsoArgument
		citePathsArgument
	}
	targetArguments struct {
		Target string `json:"target" jsonschema:"a file, or a part such as a.md#keys, a.go#Type.Method or a.md:10-20"`
	}
	showArguments struct {
		targetArguments
		Offset int `json:"offset,omitempty" jsonschema:"bytes to skip, when an answer that was cut says so"`
	}
	refsArguments struct {
		targetArguments
		citePathsArgument
	}
	validateArguments struct {
		pathsArguments
		citePathsArgument
	}
	outlineArguments struct {
		Path  string `json:"path" jsonschema:"a Markdown or source file, a section such as a.md#keys, or a folder"`
		Level int    `json:"level,omitempty" jsonschema:"the deepest level of heading to list"`
	}
	pathsArguments struct {
		Paths []string `json:"paths,omitempty" jsonschema:"files, folders or globs; by default all"`
	}
	locateArguments struct {
		Query string `json:"query" jsonschema:"a question, or the words that its answer would have"`
		alsoArgument
		pathsArguments
	}
	compileArguments struct {
		Query string `json:"query" jsonschema:"tags with AND, OR, NOT and parentheses, such as: work AND NOT private"`
		pathsArguments
	}
)

// The arguments that several tools share.
type (
	alsoArgument struct {
		Also string `json:"also,omitempty" jsonschema:"synonyms for the query, and terms that an answer would use"`
	}
	citePathsArgument struct {
		CitePaths *bool `json:"cite_paths,omitempty" jsonschema:"also count paths in code spans and [Source: a.md#b]"`
	}
)

// takeAll is the value of take that applies no shape.
const takeAll strategy.Shape = "all"

func (a citePathsArgument) citePaths() *bool { return a.CitePaths }

// citePathsOf returns the cite_paths of a tool's arguments, or nil if they have none.
func citePathsOf(args any) *bool {
	if with, ok := args.(interface{ citePaths() *bool }); ok {
		return with.citePaths()
	}
	return nil
}

// fromRoot returns a path from the root. It also takes an absolute path, as agents often give.
func (s *server) fromRoot(name string) string {
	if filepath.IsAbs(name) {
		return s.workspace.FromRoot(name)
	}
	return name
}

func (s *server) allFromRoot(names []string) (paths []string) {
	for _, name := range names {
		paths = append(paths, s.fromRoot(name))
	}
	return paths
}

// parse reads an argument of the form FILE[#ANCHOR], and gives its path from the root.
func (s *server) parse(text string) extractor.Reference {
	reference := extractor.ParseReference(text, func(name string) bool {
		info, err := fs.Stat(s.workspace.FS(), path.Clean(s.fromRoot(name)))
		return err == nil && !info.IsDir()
	})
	reference.Path = s.fromRoot(reference.Path)
	return reference
}
