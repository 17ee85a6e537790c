package validator

import (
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

func (r *Report) summarize(docs []*resolve.Document) {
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
	slices.SortStableFunc(findings, byPath)
	r.Findings = findings
}

func byPath(a, b Finding) int { return strings.Compare(a.Path, b.Path) }
