package site

import (
	"path"
	"slices"
	"strings"
)

const (
	hostRedirect = "a redirect of the host's"
	maxRedirects = 10
)

// hostRule is a redirect with a wildcard, as Netlify, Cloudflare and Vercel write them.
type hostRule struct {
	from, to string
	order    int
}

// AddHostRedirects reads the "_redirects" file of Netlify and Cloudflare.
func (t *Table) AddHostRedirects(name string) {
	file, err := t.files.ReadPath(name)
	if err != nil {
		return
	}
	for line := range strings.Lines(file.Text) {
		if rule := append(strings.Fields(line), ""); len(rule) > 2 {
			t.AddHostRedirect(rule[0], rule[1], rule[2])
		}
	}
}

// AddHostRedirect adds one rule. Whether it is followed is the host's affair, so
// its URLs have no source.
func (t *Table) AddHostRedirect(from, to, status string) {
	switch wild := strings.IndexAny(from, "*:("); {
	case !path.IsAbs(from) || strings.HasPrefix(status, "4"):
	case wild < 0:
		t.AddMade(hostRedirect, from, Folder(from))
	case wild > len("/"): // One for all URLs leads to a page that says "not found".
		step := firstStep(from)
		if strings.ContainsAny(step, "*:(+?") {
			step = ""
		}
		if t.hostRules == nil {
			t.hostRules = map[string][]hostRule{}
		}
		t.hostRules[step] = append(t.hostRules[step], hostRule{from, to, t.hostRuleCount})
		t.hostRuleCount++
	}
}

func firstStep(url string) string {
	step, _, _ := strings.Cut(strings.TrimPrefix(url, "/"), "/")
	return step
}

// firstRule returns the first that matches a URL, or nil.
func (t *Table) firstRule(url string) (first *hostRule) {
	for _, rules := range [][]hostRule{t.hostRules[firstStep(url)], t.hostRules[""]} {
		i := slices.IndexFunc(rules, func(rule hostRule) bool {
			_, ok := rule.match(url)
			return ok
		})
		if i >= 0 && (first == nil || rules[i].order < first.order) {
			first = &rules[i]
		}
	}
	return first
}

// isRedirected reports whether a rule takes a URL. The first that matches counts,
// and one that hands the rest of the URL on within the site must lead somewhere.
func (t *Table) isRedirected(url string) bool {
	for range maxRedirects {
		rule := t.firstRule(url)
		if rule == nil {
			return false
		}
		rest, _ := rule.match(url)
		start, handsOn := strings.CutSuffix(rule.to, ":splat")
		url = start + rest
		if _, served := t.own(url); served || !handsOn || !path.IsAbs(start) || strings.Contains(start, ":") {
			return true
		}
	}
	return false
}

// match returns the part of a URL that the rule's "*" stands for. A ":name" takes
// one step, and any other pattern all that is left.
func (r hostRule) match(url string) (rest string, ok bool) {
	rest = url
	for step := range strings.SplitSeq(strings.TrimSuffix(r.from, "/"), "/") {
		wild := strings.IndexAny(step, "*:(")
		if strings.ContainsAny(step, "*+?(") {
			return strings.CutPrefix(rest, step[:max(wild, 0)])
		}
		own, after, _ := strings.Cut(rest, "/")
		if wild < 0 && own != step || wild >= 0 && (own == "" || !strings.HasPrefix(own, step[:wild])) {
			return "", false
		}
		rest = after
	}
	return "", rest == ""
}
