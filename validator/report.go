package validator

import (
	"slices"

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
	// Sites says how the tree was read. It is nil unless the request asks to explain.
	Sites []FoundSite `json:"sites,omitzero"`
	// Findings has every warning and error, of links and of whole files, by file
	// and then by position.
	Findings []Finding `json:"-"`
	// Fixes is filled only if the request asks for it.
	Fixes []Fix `json:"-"`
	// OldFaults counts the warnings and errors that Request.OnlyNew has left out. Their links
	// are in neither Links nor Summary.
	OldFaults int `json:"oldFaults,omitzero"`
	// Diagnostics has one item for each of Findings, if the request asks for them.
	Diagnostics []Diagnostic `json:"-"`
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
	// Hidden counts the further Markdown files that would be checked with [WithHidden].
	Hidden int `json:"-"`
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

// newReport returns a report that has the summary and the findings, and no links yet. It
// also returns the engine's form of Report.Findings.
func newReport(checked *resolve.Outcome) (*Report, []resolve.Finding) {
	tally := checked.Tally()
	r := &Report{Links: []Link{}, Files: []Finding{}, Unchecked: []Unchecked{}}
	r.Summary = Summary{
		Total:     tally.Valid + tally.Warnings + tally.Errors,
		Valid:     tally.Valid,
		Warnings:  tally.Warnings,
		Errors:    tally.Errors,
		Unchecked: tally.Unchecked,
		Checked:   len(checked.Read),
	}
	findings := slices.Concat(checked.AboutFiles, tally.AtNearMisses)
	resolve.SortFindings(findings)
	r.Files = append(r.Files, newFindings(findings)...)
	findings = append(findings, tally.FindingsAtLinks()...)
	resolve.SortFindings(findings)
	r.Findings = append([]Finding{}, newFindings(findings)...)
	return r, findings
}

// addLinks fills in a report's links. publish gives a citation its public type.
func (r *Report) addLinks(citations []*resolve.Citation, publish func(*resolve.Citation) Link) {
	r.Links = slices.Grow(r.Links, r.Summary.Total)
	var remarks resolve.Remarks
	for _, c := range citations {
		if !c.Link.Role.Has(resolve.Followable) {
			continue
		}
		if c.Verdict.Status == resolve.Unchecked {
			r.Unchecked = append(r.Unchecked, Unchecked(resolve.ExportUnchecked(c.File, &c.Link, &c.Verdict)))
			continue
		}
		remarks.DropRepeat(&c.Verdict.Judgement)
		r.Links = append(r.Links, publish(c))
	}
}

// reportedLink returns a citation as a report has it. earlier is what a stale link cited.
func (s *Snapshot) reportedLink(c *resolve.Citation, earlier resolve.Target, allowSecrets bool) Link {
	if allowSecrets {
		c.Verdict.Target.Secret, earlier.Secret = nil, nil
	}
	link := s.newLink(c)
	if c.Verdict.Target.Secret == nil {
		link.earlier = earlier.Text()
	}
	return link
}
