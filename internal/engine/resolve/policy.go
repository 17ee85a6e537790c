package resolve

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// Severity says what status the user wants for each code. Valid turns one off.
type Severity struct {
	Codes map[Code]Status
	// Overrides win over Codes, and a later one over an earlier.
	Overrides []Override
}

// Override has the user's wishes for some files.
type Override struct {
	// Files are clean globs from the root. One that matches a folder takes all in it.
	Files    []string
	Severity map[Code]Status
	// IgnoreLinks, if not nil, adds to Config.IgnoreLinks.
	IgnoreLinks *regexp.Regexp
}

// Of returns the status that the user has set for a code in a file, or "".
func (s Severity) Of(file string, code Code) Status {
	for _, override := range slices.Backward(s.Overrides) {
		if status := override.Severity[code]; status != "" && tree.MatchesAny(override.Files, file) {
			return status
		}
	}
	return s.Codes[code]
}

// Weigh gives findings their status, in place, and drops those that are off.
func (s Severity) Weigh(findings []Finding) []Finding {
	for i, f := range findings {
		findings[i].Status = cmp.Or(s.Of(f.Path, f.Code), f.Status)
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Status == Valid })
}

// Severity returns what the user has set.
func (s *Snapshot) Severity() Severity { return Severity{s.config.Severity, s.config.Overrides} }

// LinkPattern returns an expression that matches any of the globs, or nil if there
// are none. In a glob "*" stops at "/", "**" does not, and all else is literal.
func LinkPattern(globs []string) (*regexp.Regexp, error) {
	if len(globs) == 0 {
		return nil, nil
	}
	wildcards := strings.NewReplacer(`\*\*/`, `(?:.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`)
	choices := make([]string, len(globs))
	for i, glob := range globs {
		choices[i] = wildcards.Replace(regexp.QuoteMeta(glob))
	}
	return regexp.Compile(`(?s)^(?:` + strings.Join(choices, "|") + `)$`)
}

// Check is Judge as the user wants it: a link may be excused, and a finding may
// matter more or less. The target of an excused link is still looked for.
func (s *Snapshot) Check(ctx context.Context, from *Document, link *Link) (Verdict, error) {
	v, err := s.Judge(ctx, from, link)
	return s.weigh(from, link, v), err
}

// weigh turns a verdict of Judge into one of Check. That on a near miss has no
// code if the user does not want to hear of it.
func (s *Snapshot) weigh(from *Document, link *Link, v Verdict) Verdict {
	if link.Role == Malformed { // To a reader it is no link, wherever it would lead.
		v.Judgement = malformed(link)
	}
	if v.Status == Valid && s.hasUndecodedEscape(from, link) { // Not in Judge: a plan tries such spellings.
		const format = "Broken on the built site: its contents decode no escape but %%20, so it does not find %s"
		v.Judgement = warningf(BrokenOnSite, format, link.Parts().Path)
	}
	if v.isUnbuilt && v.Code == BrokenOnSite { // Only readers on GitHub meet the link.
		v.Judgement = Judgement{Status: Valid}
	}
	if reason := s.excuse(from, link); reason != "" {
		v.Judgement = unchecked(reason)
		v.Suspicion = Judgement{}
		v.RecommendedPath = ""
		return v
	}
	switch status := s.Severity().Of(from.At, v.Code); {
	case status == Valid && v.Resolved:
		v.Judgement = Judgement{Status: Valid}
		v.RecommendedPath = ""
	case status == Valid:
		v.Judgement = unchecked(fmt.Sprintf("The severity of %s is off", v.Code))
	case status == Error && link.Kind.IsEntry() && s.config.Severity[v.Code] == Error:
		// A severity for all files is meant for pages. Only an override raises that of an entry.
	case status != "":
		v.Status = status
	}
	return v
}
