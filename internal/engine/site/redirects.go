package site

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
)

const (
	hostRedirect = "a redirect of the host's"
	maxRedirects = 10
)

// hostRule is a redirect with a wildcard, as Netlify, Cloudflare and Vercel write them.
type hostRule struct {
	from, to string
	order    int // among all the site's rules; the first that matches wins
}

// AddHostRedirects reads a "_redirects" file of Netlify or Cloudflare, if it exists.
func (t *Table) AddHostRedirects(name string) {
	text, _ := t.site.Text(name)
	for line := range strings.Lines(text) {
		fields := append(strings.Fields(line), "") // The status is optional.
		if len(fields) > 2 {
			t.addHostRedirect(fields[0], fields[1], fields[2])
		}
	}
}

// addHostConfigs adds the redirects in a config of Netlify or Vercel, in the site's
// folder or at the root. A config that does not parse is not the site's fault.
// One that is over a limit works for the host, and may redirect any URL.
func (t *Table) addHostConfigs() {
	base := string(t.site.Base)
	for _, dir := range slices.Compact([]string{t.site.Dir(), "."}) {
		for _, name := range []string{"netlify.toml", "vercel.json"} {
			config, err := t.site.Decode(path.Join(dir, name))
			if errors.Is(err, source.ErrLimit) {
				t.AddGeneratedBelow("a redirect in "+name+", which was not read: "+err.Error(), "/")
			}
			for _, rule := range slices.Concat(config.Get("redirects").List(), config.Get("rewrites").List()) {
				from := cmp.Or(rule.Get("from"), rule.Get("source")).String()
				to := cmp.Or(rule.Get("to"), rule.Get("destination")).String()
				if rest, ok := strings.CutPrefix(from, base); ok {
					t.addHostRedirect("/"+rest, strings.Replace(to, base, "/", 1), rule.Get("status").String())
				}
			}
		}
	}
}

// addHostRedirect adds one rule. Only the host can tell whether it is followed, so
// its URLs count as having no source.
func (t *Table) addHostRedirect(from, to, status string) {
	if !path.IsAbs(from) || strings.HasPrefix(status, "4") {
		return
	}
	wildcard := strings.IndexAny(from, "*:(")
	if wildcard < 0 {
		t.AddGenerated(hostRedirect, from, Folder(from))
		return
	}
	if wildcard == len("/") {
		return // A rule for all URLs leads to a page that says "not found".
	}
	t.hostRules.add(folderOf(from[:strings.IndexAny(from, "*:(+?")]), hostRule{from, to, t.hostRuleCount})
	t.hostRuleCount++
}

// firstRule returns the first host rule that matches a URL, or nil.
func (t *Table) firstRule(url string) (first *hostRule) {
	for rule := range t.hostRules.matching(url + "/") {
		if first != nil && first.order < rule.order {
			continue
		}
		if _, ok := rule.match(url); ok {
			first = new(rule)
		}
	}
	return first
}

// hostRedirects reports whether a host rule redirects a URL. A rule such as
// "/old/* /new/:splat" counts only if the new URL leads somewhere.
func (t *Table) hostRedirects(url string) bool {
	for range maxRedirects {
		rule := t.firstRule(url)
		if rule == nil {
			return false
		}
		prefix, hasSplat := strings.CutSuffix(rule.to, ":splat")
		canFollow := hasSplat && path.IsAbs(prefix) && !strings.Contains(prefix, ":")
		if !canFollow {
			return true
		}
		splat, _ := rule.match(url)
		url = prefix + splat
		if _, ok := t.built(url); ok {
			return true
		}
	}
	return false
}

// match returns the part of a URL that the rule's "*" stands for. A ":name" matches
// one segment, and any other pattern matches all that is left.
func (r hostRule) match(url string) (splat string, ok bool) {
	rest := url
	for pattern := range strings.SplitSeq(strings.TrimSuffix(r.from, "/"), "/") {
		wildcard := strings.IndexAny(pattern, "*:(")
		if strings.ContainsAny(pattern, "*+?(") {
			return strings.CutPrefix(rest, pattern[:max(wildcard, 0)])
		}
		segment, after, _ := strings.Cut(rest, "/")
		matches := segment == pattern
		if wildcard >= 0 {
			matches = segment != "" && strings.HasPrefix(segment, pattern[:wildcard])
		}
		if !matches {
			return "", false
		}
		rest = after
	}
	return "", rest == ""
}
