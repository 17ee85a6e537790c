package mintlify

import (
	"cmp"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
)

// parameter matches ":name", ":name*" and "*" in a redirect.
var parameter = memo.Regexp(`:[A-Za-z_]\w*(?:\([^)]*\))?[*+?]?|\(\.\*\)|\*`)

func (r *rules) readRedirects(redirects *data.Value) {
	r.moved = map[string]string{}
	for _, redirect := range redirects.List() {
		from := path.Join("/", redirect.Get("source").String())
		to := redirect.Get("destination").String()
		if !scan.IsExternal(to) {
			to = "/" + strings.TrimPrefix(to, "/")
		}
		if parameter().MatchString(from) {
			r.forwards.Add(site.NewWildcard(from, parameter()), to)
		} else {
			from = scan.PercentDecode(from)
			r.moved[from] = cmp.Or(r.moved[from], to)
		}
	}
}

// redirect returns where the config sends a reader from a URL.
func (r *rules) redirect(url string) (site.Route, bool) {
	routeTo := func(address string) site.Route {
		address, _, _ = strings.Cut(address, "?")
		return r.site.Redirect(url, r.site.WithBase(address))
	}
	if to, ok := r.moved[url]; ok {
		return routeTo(to), true
	}
	for _, to := range r.forwards.Matching(url) {
		return routeTo(to), true
	}
	return site.Route{}, false
}

// throughRedirect returns the URLs that lead to another by a redirect which the present
// one takes, so that a link to "/latest/a" stays below "/latest".
func (r *rules) throughRedirect(present, url string) (urls []string) {
	for forward := range r.forwards.Matching(present) {
		if rest, ok := strings.CutPrefix(url, parameter().Split(forward.To, 2)[0]); ok {
			urls = append(urls, forward.From.Prefix+rest)
		}
	}
	return urls
}
