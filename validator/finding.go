package validator

import (
	"fmt"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
)

// Status says how a link or a file fared.
type Status string

// The statuses. A link with a warning has a target, and can be extracted, unless
// [WithSeverity] made a warning of an error.
const (
	StatusValid   Status = "valid"
	StatusWarning Status = "warning"
	StatusError   Status = "error"
	// StatusUnchecked comes only from [Snapshot.Resolve] and [Snapshot.Links]; see [Unchecked].
	StatusUnchecked Status = "unchecked"
)

// Code names the kind of a warning or an error. Codes keep their meaning, and
// more may be added; the wording of messages may change.
type Code string

// The codes.
const (
	CodeFileNotFound   Code = "file-not-found"
	CodeAnchorNotFound Code = "anchor-not-found"
	CodeOutsideRoot    Code = "outside-root"    // the path or a symlink leaves the root
	CodeUnreadable     Code = "unreadable"      // not a regular text file, over a limit, or an I/O error
	CodePathMismatch   Code = "path-mismatch"   // the path is wrong, but a fallback found the file
	CodeAmbiguousPath  Code = "ambiguous-path"  // the path fits several files
	CodeEncoding       Code = "encoding"        // a file is not valid UTF-8
	CodeFrontMatter    Code = "front-matter"    // front matter that was needed does not parse
	CodeNotExpanded    Code = "not-expanded"    // an embed stays a link, as in a cycle
	CodeUnusedTag      Code = "unused-tag"      // a paragraph of tags has no list after it
	CodeSkippedFile    Code = "skipped-file"    // a sweep passed over a binary file or a secret
	CodeBrokenOnSite   Code = "broken-on-site"  // it works, but not on the site that its page is built into
	CodeSiteConfig     Code = "site-config"     // a generator's config does not parse
	CodeMalformedLink  Code = "malformed-link"  // a destination has bare spaces
	CodeUndefinedLabel Code = "undefined-label" // [text][label] has no definition

	CodeAmbiguousAnchor Code = "ambiguous-anchor" // the name fits several declarations, regions or items
	CodeUncertainEnd    Code = "uncertain-end"    // a syntax error or a missing marker hides where the cited code ends
	CodeMissingPath     Code = "missing-path"     // a cited path names a file that does not exist
	CodeNotSynced       Code = "not-synced"       // a quote cannot be kept equal to its source
	CodeTargetChanged   Code = "target-changed"   // the cited text is not what it was in [Request.Past]
	CodeTargetMoved     Code = "target-moved"     // the link is valid, but what it cited then is elsewhere

	// These come only from a [Plan], and say what it would break.
	CodeBrokenOnGitHub Code = "broken-on-github" // no spelling of a link works both on its site and on GitHub
	CodeBrokenSymlink  Code = "broken-symlink"   // a symlink no longer leads to its target
	CodeNotMended      Code = "not-mended"       // a link, a config's entry or a label must stay as it is
	CodeLeftover       Code = "leftover"         // text that is no link may hold an old path or URL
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
	// Suggestion, if not empty, is the path, #anchor or label that was probably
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

func newFindings(inner []resolve.Finding) (findings []Finding) {
	for _, f := range inner {
		findings = append(findings, newFinding(f))
	}
	return findings
}

func newFinding(f resolve.Finding) Finding {
	return Finding(resolve.ExportFinding[Status, Code](f))
}
