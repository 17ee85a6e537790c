package extractor

import (
	"github.com/mdpluck/mdpluck/extractor/internal/private"
	"github.com/mdpluck/mdpluck/validator"
)

// Result is the outcome of an extraction. Its JSON form is what the CLI prints:
// fields may be added, and these stay.
//
// A Result also keeps the documents behind it. Package render works from those, unless
// you made the result or have edited it: then it shows only what ContentIndex holds.
type Result struct {
	ContentIndex ContentIndex `json:"contentIndex"`
	// Links has the links visited, by depth and then in source order. The
	// source's links to itself are left out, since its reader has their text.
	// A link of which a strategy takes parts stands once for each.
	Links []Link `json:"links"`
	Stats Stats  `json:"stats"`
	// Unchecked has the links that have no target here and are not judged broken.
	// They are not among Links.
	Unchecked []validator.Unchecked `json:"unchecked,omitempty"`
	// Findings has the broken links, and warnings about links and files.
	Findings []validator.Finding `json:"-"`

	inside
}

type inside = private.Box[origin]

// ContentIndex has each stored text once, as first cited. In JSON it is an
// object, keyed by id.
type ContentIndex []Entry

// ContentID is the first 16 hex digits of the SHA-256 of a text. In JSON an
// empty one is null.
type ContentID string

// Entry is one stored text.
type Entry struct {
	ID ContentID `json:"-"`
	// Content is exactly as in the source, in UTF-8.
	Content string `json:"content"`
	// ContentLength counts code points.
	ContentLength int `json:"contentLength"`
	// Sources has each distinct span in the entry once, as first spelt: widest
	// first, and then as cited.
	Sources []Source `json:"sources"`
}

// Source is a span that a link cited. A part that a strategy chose is given as lines.
type Source struct {
	// TargetFile is absolute if the root's folder is known, and else equals Path.
	TargetFile string `json:"targetFile"`
	// Path is from the root. Both use "/".
	Path string `json:"path"`
	// Anchor is the decoded fragment: "#Setup", "#L2-L4" or "^id". It and
	// AnchorType are empty for a whole file, and null in JSON.
	Anchor     string               `json:"anchor"`
	AnchorType validator.AnchorType `json:"anchorType"`
	StartLine  int                  `json:"startLine"`
	EndLine    int                  `json:"endLine"`
}

// Status says what became of a link.
type Status string

// The statuses.
const (
	StatusSuccess Status = "success"
	StatusSkipped Status = "skipped"
	StatusError   Status = "error" // valid and eligible, but its file could not be read
)

// SkipCause says why a link has StatusSkipped.
type SkipCause string

// The causes.
const (
	SkipBroken     SkipCause = "broken"
	SkipIneligible SkipCause = "ineligible" // by the strategies, or as a secret or no text
	SkipOverBudget SkipCause = "over-budget"
)

// Link is a link that was visited.
type Link struct {
	// ContentID names the entry that holds the link's text, if it has any.
	ContentID ContentID `json:"contentId"`
	// Range is set if that text is only part of the entry.
	Range *Range `json:"range,omitempty"`
	// Content is that text itself.
	Content string `json:"-"`

	SourceFile string `json:"sourceFile"`
	// SourceLine starts at 1. SourceColumn starts at 0, and counts code points.
	SourceLine   int `json:"sourceLine"`
	SourceColumn int `json:"sourceColumn"`
	// Depth is 1 for the source's own links.
	Depth    int    `json:"depth"`
	LinkText string `json:"linkText"`

	Status Status `json:"status"`
	// SkipCause is empty unless the link was skipped.
	SkipCause SkipCause `json:"-"`
	// NeedsFullFiles is set if the link was skipped because it cites a whole file,
	// which Request.FullFiles allows. With it and SecretCause, a program can word the
	// two reasons whose text names a flag of the CLI.
	NeedsFullFiles bool `json:"-"`
	// SecretCause is set if the link was skipped because its target may be a secret,
	// which Request.NoIgnore allows. It says why, as in "git ignores it".
	SecretCause string `json:"-"`
	// DecisionReason says why the link was extracted, and Reason why it was not.
	DecisionReason string `json:"decisionReason,omitempty"`
	Reason         string `json:"reason,omitempty"`
}

// Range is a part of an entry's content, in code points. End is exclusive.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Stats measures an extraction.
type Stats struct {
	TotalLinks    int `json:"totalLinks"`
	UniqueContent int `json:"uniqueContent"`
	// DuplicateContentDetected is the successful links less UniqueContent.
	DuplicateContentDetected int `json:"duplicateContentDetected"`
	// NestedContent counts the links that have a Range.
	NestedContent int `json:"nestedContent"`
	// TokensSaved counts code points, despite its name: those of every successful
	// link's text, less those stored.
	TokensSaved int `json:"tokensSaved"`
	// CompressionRatio is saved / (stored + saved), or 0 if both are 0.
	CompressionRatio float64 `json:"compressionRatio"`
	// Tokens is nil unless package render fitted the result to a budget.
	Tokens *int `json:"tokens,omitempty"`
}
