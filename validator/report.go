package validator

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
)

// Report is the outcome of [Validator.Validate]. Its JSON form is what the CLI
// prints, and does not decode back into a Report.
type Report struct {
	Summary Summary `json:"summary"`
	// Links has every link, by file and then by position.
	Links []Link `json:"links"`
	// Files has the findings that are at no link: about whole files, and about text
	// that was meant as a link and is none.
	Files []Finding `json:"files"`
	// Unchecked has the links that were not judged, which are not among Links.
	Unchecked []Unchecked `json:"unchecked"`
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
	// Unchecked is no part of Total.
	Unchecked int `json:"unchecked"`
	// Checked counts the files whose links were checked.
	Checked int `json:"-"`
}

// Unchecked is a link that cannot be judged from the files, or that the user has
// excused. It is no error, and is never fixed.
type Unchecked struct {
	SourceFile string `json:"sourceFile"`
	// Line starts at 1, and Column at 0.
	Line   int `json:"line"`
	Column int `json:"column"`
	// Raw is the whole link, and Destination that part of it, as written.
	Raw         string `json:"fullMatch"`
	Destination string `json:"destination"`
	// Reason may change its wording.
	Reason string `json:"reason"`
}

// setUncheckedApart moves the unchecked links to their own list.
func (r *Report) setUncheckedApart() {
	r.Unchecked = []Unchecked{}
	r.Links = slices.DeleteFunc(r.Links, func(l Link) bool {
		if l.Status == StatusUnchecked {
			r.Unchecked = append(r.Unchecked, Unchecked{l.SourceFile, l.Line, l.Column, l.Raw, l.written, l.Message})
		}
		return l.Status == StatusUnchecked
	})
}

func (s *Snapshot) newReport(ctx context.Context, read reading, c checked) *Report {
	d := c.digest()
	r := &Report{Summary: d.Summary, Links: c.links}
	r.setUncheckedApart()
	for _, doc := range read.docs {
		if doc != nil {
			r.Summary.Checked++
		}
	}
	later := slices.Concat(s.targetWarnings(ctx, d.read, read.docs), s.engine().SiteFaults(read.docs...))
	r.Files = append([]Finding{}, slices.Concat(newFindings(read.findings), d.misses, newFindings(later))...)
	slices.SortStableFunc(r.Files, byPosition)
	r.Findings = append(slices.Clone(r.Files), d.atLinks...)
	slices.SortStableFunc(r.Findings, byPosition)
	return r
}

// targetWarnings returns the warnings about the files that were read only as targets.
func (s *Snapshot) targetWarnings(ctx context.Context, targets []string, sources []*resolve.Document) (findings []resolve.Finding) {
	seen := map[string]bool{}
	for _, doc := range sources {
		if doc != nil {
			seen[doc.Path] = true
		}
	}
	for _, name := range targets {
		if seen[name] {
			continue
		}
		entry, _ := s.engine().Tree().Stat(name)
		if doc, err := s.engine().Open(ctx, entry); err == nil && !seen[entry.Real] {
			findings = append(findings, s.engine().Warnings(entry.Path, doc)...)
		}
		seen[entry.Path], seen[entry.Real] = true, true
	}
	return findings
}

func byPosition(a, b Finding) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
}
