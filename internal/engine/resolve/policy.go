package resolve

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/parser"
)

// ignoreMarker, as a comment after a link, excuses that link.
const ignoreMarker = "mdpluck-ignore"

// Severity gives codes another status. Valid turns one off.
type Severity map[Code]Status

// Weigh gives findings their status, in place, and drops those that are off.
func (s Severity) Weigh(findings []Finding) []Finding {
	for i := range findings {
		findings[i].Status = cmp.Or(s[findings[i].Code], findings[i].Status)
	}
	return slices.DeleteFunc(findings, func(f Finding) bool { return f.Status == Valid })
}

// Severity returns Config.Severity.
func (s *Snapshot) Severity() Severity { return s.config.Severity }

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
	return s.weigh(link, v), err
}

// weigh turns a verdict of Judge into one of Check. That on a near miss has no
// code if the user does not want to hear of it.
func (s *Snapshot) weigh(link *Link, v Verdict) Verdict {
	if link.Role == Malformed { // To a reader it is no link, wherever it would lead.
		v.Judgement = malformed(link)
	}
	if v.isUnbuilt && v.Code == BrokenOnSite { // Only readers on GitHub meet the link.
		v.Judgement = Judgement{Status: Valid}
	}
	if reason := s.excuse(link); reason != "" {
		v.Judgement = unchecked(reason)
		v.Suspicion = Judgement{}
		v.RecommendedPath = ""
		return v
	}
	switch status := s.config.Severity[v.Code]; {
	case status == Valid && v.Resolved:
		v.Judgement = Judgement{Status: Valid}
		v.RecommendedPath = ""
	case status == Valid:
		v.Judgement = unchecked(fmt.Sprintf("The severity of %s is off", v.Code))
	case status != "":
		v.Status = status
	}
	return v
}

// excuse returns why the user does not want a link judged, or "".
func (s *Snapshot) excuse(link *Link) string {
	isMarker := func(c parser.Comment) bool { return c.Text == ignoreMarker }
	switch {
	case strings.Contains(link.Trailing, ignoreMarker) && slices.ContainsFunc(link.Public().Comments(), isMarker):
		return "It is marked " + ignoreMarker
	case s.config.IgnoreLinks != nil && s.config.IgnoreLinks.MatchString(link.Written):
		return "It matches ignore-links"
	}
	return ""
}
