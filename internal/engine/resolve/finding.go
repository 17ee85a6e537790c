package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// Status says how a link or a file fared. Its values are validator.Status's.
type Status string

// The statuses.
const (
	Valid   Status = "valid"
	Warning Status = "warning"
	Error   Status = "error"
	// Unchecked has the reason as its message.
	Unchecked Status = "unchecked"
)

// Code names a kind of finding. Its values are validator.Code's.
type Code string

// The codes.
const (
	FileNotFound    Code = "file-not-found"
	AnchorNotFound  Code = "anchor-not-found"
	OutsideRoot     Code = "outside-root"
	Unreadable      Code = "unreadable"
	PathMismatch    Code = "path-mismatch"
	AmbiguousPath   Code = "ambiguous-path"
	Encoding        Code = "encoding"
	SkippedFile     Code = "skipped-file"
	MalformedLink   Code = "malformed-link"
	UndefinedLabel  Code = "undefined-label"
	BrokenOnSite    Code = "broken-on-site"
	BrokenOnGitHub  Code = "broken-on-github"
	BrokenSymlink   Code = "broken-symlink"
	NotMended       Code = "not-mended"
	Leftover        Code = "leftover"
	SiteConfig      Code = "site-config"
	AmbiguousAnchor Code = "ambiguous-anchor"
	UncertainEnd    Code = "uncertain-end"
	MissingPath     Code = "missing-path"
	TargetChanged   Code = "target-changed"
	TargetMoved     Code = "target-moved"
	NotSynced       Code = "not-synced"
	FrontMatter     Code = "front-matter"
	NotExpanded     Code = "not-expanded"
	UnusedTag       Code = "unused-tag"
)

// CodeNames lists the codes whose severity a user can set.
func CodeNames() (names []string) {
	for _, code := range []Code{
		FileNotFound, AnchorNotFound, OutsideRoot, Unreadable, PathMismatch, AmbiguousPath, MalformedLink,
		UndefinedLabel, BrokenOnSite, SiteConfig, AmbiguousAnchor, UncertainEnd, MissingPath, TargetChanged,
		TargetMoved, Encoding, SkippedFile, FrontMatter, NotExpanded, UnusedTag,
	} {
		names = append(names, string(code))
	}
	return names
}

// Judgement is what a finding says, without its position.
type Judgement struct {
	Status              Status
	Code                Code
	Message, Suggestion string

	remark string // a part of Message; see addRemark
}

func errorf(code Code, format string, args ...any) Judgement {
	return Judgement{Status: Error, Code: code, Message: fmt.Sprintf(format, args...)}
}

func warningf(code Code, format string, args ...any) Judgement {
	return Judgement{Status: Warning, Code: code, Message: fmt.Sprintf(format, args...)}
}

func unchecked(reason string) Judgement { return Judgement{Status: Unchecked, Message: reason} }

// Finding is a judgement at a link or, on line 0, about a whole file.
type Finding struct {
	Path         string
	Line, Column int
	Judgement
	// Citation is nil unless the finding comes from Citation.Finding.
	Citation *Citation
}

// At places a judgement at a link of the file called name.
func (j Judgement) At(name string, link *Link) Finding {
	return Finding{Path: name, Line: link.Line, Column: link.Column, Judgement: j}
}

// SortFindings puts findings in order, by file and then by position.
func SortFindings(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
	})
}

// UnreadTarget is the judgement on a link whose target could not be read.
func UnreadTarget(name string, err error) Judgement {
	return errorf(Unreadable, "Cannot read target file: %s: %v", name, err)
}

// UnreadFile is the finding on a file whose own links could not be read.
func UnreadFile(name string, err error) Finding {
	code := Unreadable
	if errors.Is(err, tree.ErrOutside) {
		code = OutsideRoot
	}
	return Finding{Path: name, Judgement: errorf(code, "Cannot read file: %v", err)}
}

// Warnings returns what a reader of the document, called name, should know.
func (s *Snapshot) Warnings(name string, doc *Document) []Finding {
	return s.Severity().Weigh(encodingWarnings(name, doc.Encoding))
}

func encodingWarnings(name string, encoding source.Encoding) []Finding {
	if encoding != source.Windows1252 {
		return nil
	}
	warning := warningf(Encoding, "%s is not valid UTF-8, and was read as Windows-1252", name)
	return []Finding{{Path: name, Judgement: warning}}
}
