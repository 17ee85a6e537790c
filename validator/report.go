package validator

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/resolve"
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

func (r *Report) summarize(docs []*resolve.Document) {
	r.Summary.Total, r.Summary.Unchecked = len(r.Links), len(r.Unchecked)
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
	for _, doc := range docs {
		if doc != nil {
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
	slices.SortStableFunc(findings, byPosition)
	r.Findings = findings
}

func byPosition(a, b Finding) int {
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.Column-b.Column)
}
