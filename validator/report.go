package validator

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/load"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/internal/wire"
	"github.com/mdpluck/mdpluck/parser"
)

// Report is the outcome of [Validator.Validate]. Its JSON form is what the CLI
// prints, and does not decode back into a Report.
type Report struct {
	Summary Summary `json:"summary"`
	// Links has every link, by file and then by position.
	Links []Link `json:"links"`
	// Files has the findings about whole files.
	Files []Finding `json:"files"`
	// Findings has every warning and error, of links and of whole files, by file
	// and then by position.
	Findings []Finding `json:"-"`
	// Fixes is filled only if the request asks for it.
	Fixes []Fix `json:"-"`
}

// Summary counts the links of a report by their status.
type Summary struct {
	Total    int `json:"total"`
	Valid    int `json:"valid"`
	Warnings int `json:"warnings"`
	Errors   int `json:"errors"`
	// Checked counts the files whose links were checked.
	Checked int `json:"-"`
}

func (r *Report) summarize(files []*load.File) {
	r.Summary.Total = len(r.Links)
	for i := range r.Links {
		switch r.Links[i].Status {
		case StatusValid:
			r.Summary.Valid++
		case StatusWarning:
			r.Summary.Warnings++
		case StatusError:
			r.Summary.Errors++
		}
	}
	for _, file := range files {
		if file != nil {
			r.Summary.Checked++
		}
	}
}

func (r *Report) gatherFindings() {
	findings := slices.Clone(r.Files)
	for i := range r.Links {
		if r.Links[i].Status != StatusValid {
			findings = append(findings, r.Links[i].Finding())
		}
	}
	slices.SortStableFunc(findings, byPath)
	r.Findings = findings
}

func byPath(a, b Finding) int { return strings.Compare(a.Path, b.Path) }

// Status says how a link or a file fared.
type Status string

// The statuses. A link with a warning has a target, and can be extracted.
const (
	StatusValid   Status = "valid"
	StatusWarning Status = "warning"
	StatusError   Status = "error"
)

// Code names the kind of a warning or an error. Codes keep their meaning, and
// more may be added; the wording of messages may change.
type Code string

// The codes.
const (
	CodeFileNotFound   Code = "file-not-found"
	CodeAnchorNotFound Code = "anchor-not-found"
	CodeOutsideRoot    Code = "outside-root"   // the path or a symlink leaves the root
	CodeUnreadable     Code = "unreadable"     // not a regular text file, over a limit, or an I/O error
	CodePathMismatch   Code = "path-mismatch"  // the path is wrong, but a fallback found the file
	CodeAmbiguousPath  Code = "ambiguous-path" // the path fits several files
	CodeEncoding       Code = "encoding"       // a file is not valid UTF-8
	CodeFrontMatter    Code = "front-matter"   // front matter that was needed does not parse
	CodeNotExpanded    Code = "not-expanded"   // an embed stays a link, as in a cycle
	CodeUnusedTag      Code = "unused-tag"     // a paragraph of tags has no list after it
	CodeSkippedFile    Code = "skipped-file"   // a search passed over a binary file or a secret
)

// Finding is a warning or an error, at a link or about a whole file.
type Finding struct {
	Path string `json:"path"`
	// Line starts at 1, and is 0 for a whole file. Column starts at 0.
	Line   int `json:"line,omitzero"`
	Column int `json:"column,omitzero"`

	Status  Status `json:"status"`
	Code    Code   `json:"code"`
	Message string `json:"message"`
	// Suggestion, if not empty, is the path or the #anchor that was probably
	// meant, spelt as the link would need it.
	Suggestion string `json:"suggestion,omitempty"`
}

// String returns "path:line:column: status: message", with the column counted
// from 1 as editors expect.
func (f Finding) String() string {
	place := f.Path
	if f.Line > 0 {
		place = fmt.Sprintf("%s:%d:%d", f.Path, f.Line, f.Column+1)
	}
	return fmt.Sprintf("%s: %s: %s", place, f.Status, f.Message)
}

func unreadFinding(name string, err error) Finding {
	code := CodeUnreadable
	if errors.Is(err, tree.ErrOutside) {
		code = CodeOutsideRoot
	}
	return Finding{Path: name, Status: StatusError, Code: code, Message: "Cannot read file: " + err.Error()}
}

// Warnings returns what a reader of the file should know about it.
func (r *resolver) Warnings(name string, file *load.File) []Finding {
	if file.Encoding != source.Windows1252 {
		return nil
	}
	return []Finding{{Path: name, Status: StatusWarning, Code: CodeEncoding, Message: name + " is not valid UTF-8, and was read as Windows-1252"}}
}

// Link is a link with its verdict.
type Link struct {
	parser.Link
	// SourceFile is the file that holds the link.
	SourceFile string
	// SameFile is set if the link leads to the file that holds it.
	SameFile bool
	// Target is as much as was found: a link to a missing anchor has its file.
	Target Target

	Status Status
	// Code, Message and Suggestion are as in a Finding, and empty if the link
	// is valid.
	Code                Code
	Message, Suggestion string
	// RecommendedPath is the path to write instead, if a fallback found the file.
	RecommendedPath string

	written string // the destination's path
}

// Finding returns the link's verdict with its position.
func (l Link) Finding() Finding {
	return Finding{l.SourceFile, l.Line, l.Column, l.Status, l.Code, l.Message, l.Suggestion}
}

// AnchorType says what part of a file is cited. It is empty for a whole file.
type AnchorType string

// The types of anchor.
const (
	AnchorHeader AnchorType = "header" // a heading or an HTML anchor
	AnchorBlock  AnchorType = "block"
	AnchorLines  AnchorType = "lines"
)

// MarshalJSON gives null for a whole file.
func (t AnchorType) MarshalJSON() ([]byte, error) { return wire.Marshal(wire.OrNull(string(t))) }

// Target is what a link cites.
type Target struct {
	// Path is the file, from the root. For a folder it is the README, if there
	// is one.
	Path string
	// AbsPath is the same from the root's folder on disk, if that is known, and
	// else equals Path. It too uses "/".
	AbsPath    string
	AnchorType AnchorType

	// The rest is set once the file has been read. Validate does not read a file
	// that is cited without an anchor.

	// Span is the cited part of the file's content, and Text is that part.
	Span               parser.Span
	Text               string
	StartLine, EndLine int
	// Document is the whole file, if it is Markdown.
	Document parser.ParsedDocument
}
