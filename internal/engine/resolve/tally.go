package resolve

import (
	"context"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// Outcome is the whole result of checking some files.
type Outcome struct {
	// Citations are those of Merge.
	Citations []*Citation
	// AboutFiles has the findings that are at no link and no near miss.
	AboutFiles []Finding
	// Read has the files that were read by themselves.
	Read []tree.Entry

	skimmed []*Tally
}

// Conclude merges a collection, and adds the findings about its targets and its sites.
func (s *Snapshot) Conclude(ctx context.Context, collection *Collection) *Outcome {
	o := &Outcome{Citations: s.Merge(collection), Read: collection.Read, skimmed: collection.Tallies}
	o.AboutFiles = slices.Concat(collection.Findings, s.targetWarnings(ctx, o.Tally(), o.Read), s.SiteFaults(o.Read...))
	return o
}

// Tally counts the citations as they are now, and the links of the skimmed files.
func (o *Outcome) Tally() *Tally {
	tally := new(Tally)
	for _, c := range o.Citations {
		tally.Count(c)
	}
	for _, skimmed := range o.skimmed {
		tally.Add(skimmed)
	}
	return tally
}

// Tally is what a report needs of some citations, apart from the links themselves.
type Tally struct {
	// Valid, Warnings, Errors and Unchecked count the followable links.
	Valid, Warnings, Errors, Unchecked int
	// AtLinks has the findings at followable links, and AtNearMisses the others.
	AtLinks, AtNearMisses []Finding

	opened []string // the targets that were read for an anchor, with repeats
}

// Count adds a citation whose verdict has been weighed, as by Merge.
func (t *Tally) Count(c *Citation) {
	v := &c.Verdict
	if c.Link.Role.Has(NearMisses) {
		if v.Code != "" {
			t.AtNearMisses = append(t.AtNearMisses, c.Finding())
		}
		return
	}
	switch v.Status {
	case Unchecked:
		t.Unchecked++
		return
	case Valid:
		t.Valid++
	case Warning:
		t.Warnings++
	case Error:
		t.Errors++
	}
	if v.Status != Valid {
		t.AtLinks = append(t.AtLinks, c.Finding())
	}
	wasOpened := v.Target.Doc != nil && v.Target.Doc != c.From || v.Code == AnchorNotFound
	if wasOpened && (len(t.opened) == 0 || t.opened[len(t.opened)-1] != v.Target.Path) {
		t.opened = append(t.opened, v.Target.Path)
	}
}

// detach makes the tally keep no document's text alive.
func (t *Tally) detach() {
	for _, findings := range [][]Finding{t.AtLinks, t.AtNearMisses} {
		for i := range findings {
			findings[i].Citation = nil
			findings[i].Suggestion = strings.Clone(findings[i].Suggestion)
		}
	}
}

// Add adds another tally.
func (t *Tally) Add(other *Tally) {
	t.Valid += other.Valid
	t.Warnings += other.Warnings
	t.Errors += other.Errors
	t.Unchecked += other.Unchecked
	t.AtLinks = append(t.AtLinks, other.AtLinks...)
	t.AtNearMisses = append(t.AtNearMisses, other.AtNearMisses...)
	t.opened = append(t.opened, other.opened...)
}

// FindingsAtLinks returns AtLinks by file and position, with each remark made once.
func (t *Tally) FindingsAtLinks() []Finding {
	slices.SortStableFunc(t.AtLinks, func(a, b Finding) int { return strings.Compare(a.Path, b.Path) })
	var remarks Remarks
	for i := range t.AtLinks {
		remarks.DropRepeat(&t.AtLinks[i].Judgement)
	}
	return t.AtLinks
}

// targetWarnings returns the warnings about the files that a tally's links had
// opened for an anchor, less the files that were checked themselves.
func (s *Snapshot) targetWarnings(ctx context.Context, t *Tally, checked []tree.Entry) (findings []Finding) {
	if len(t.opened) == 0 {
		return nil
	}
	seen := make(map[string]bool, len(checked))
	for _, file := range checked {
		seen[file.Real] = true
	}
	for _, name := range t.opened {
		if seen[name] {
			continue
		}
		entry, _ := s.files.Stat(name)
		if doc, err := s.Open(ctx, entry, tree.Unguarded); err == nil && !seen[entry.Real] {
			findings = append(findings, s.Warnings(entry.Path, doc)...)
		}
		seen[entry.Path], seen[entry.Real] = true, true
	}
	return findings
}
