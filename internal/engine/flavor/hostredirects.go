package flavor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// publishHostRedirects adds the rules in the config of Netlify or Vercel, beside
// the site's own or at the root. One that does not parse is not the site's fault.
func (s *Site) publishHostRedirects(table *site.Table) {
	for _, dir := range slices.Compact([]string{s.Dir(), "."}) {
		for _, name := range []string{"netlify.toml", "vercel.json"} {
			config, _ := s.readData(path.Join(dir, name))
			for _, rule := range slices.Concat(config.Get("redirects").List(), config.Get("rewrites").List()) {
				from, to := cmp.Or(rule.Get("from"), rule.Get("source")).String(), cmp.Or(rule.Get("to"), rule.Get("destination")).String()
				if rest, ok := strings.CutPrefix(from, string(s.base)); ok {
					table.AddHostRedirect("/"+rest, strings.Replace(to, string(s.base), "/", 1), rule.Get("status").String())
				}
			}
		}
	}
}
