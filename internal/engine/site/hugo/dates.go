package hugo

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
)

// fromFileName is the source of a date that starts a file's name. The rest of the name is then the slug.
const fromFileName = ":filename"

// dateSources has, for each of a page's dates, the keys of front matter that are tried in order.
type dateSources struct {
	date, publish, expiry, modified []string
}

// readDates reads the config's "frontmatter", and so which keys of front matter are needed.
func (r *rules) readDates() {
	aliases := map[string][]string{
		"publishdate": {"pubdate", "published"},
		"expirydate":  {"unpublishdate"},
		"lastmod":     {"modified"},
	}
	sources := func(name string, usual ...string) (keys []string) {
		written := r.config.Get("frontmatter", name).Strings()
		if written == nil {
			written = usual
		}
		for _, word := range written {
			group := []string{strings.ToLower(word)}
			if group[0] == ":default" {
				group = usual
			}
			for _, key := range group {
				keys = append(append(keys, key), aliases[key]...)
			}
		}
		return keys
	}
	r.dates = dateSources{
		date:     sources("date", "date", "publishdate", "lastmod"),
		publish:  sources("publishDate", "publishdate", "date"),
		expiry:   sources("expiryDate", "expirydate"),
		modified: sources("lastmod"),
	}
	keys := slices.Concat(r.dates.date, r.dates.publish, r.dates.expiry, []string{
		"slug", "url", "aliases", "title", "draft", "build", "_build", "headless", "cascade", "outputs", "sites",
	})
	r.frontMatterKeys = slices.Compact(slices.Sorted(slices.Values(keys)))
	isUnknown := slices.Contains(r.dates.date, ":git") || slices.Contains(r.dates.date, ":filemodtime")
	if isUnknown && r.config.Get("permalinks") != nil {
		r.site.NotUnderstood("frontmatter.date", site.URLs)
	}
}

var datedName = memo.Regexp(`^(\d{4}-\d\d-\d\d)(?:.\d\d.\d\d.\d\d\b)?[ _-]*(.*)$`)

// dateOf returns the day from the first source that gives a page one, or the zero time.
// If that source is the file's name, it also returns the rest of the name.
func dateOf(p *page, sources []string) (day time.Time, slug string) {
	for _, key := range sources {
		text := p.frontMatter.Get(key).String()
		if key == fromFileName {
			if parts := datedName().FindStringSubmatch(path.Base(p.casedPath)); parts != nil {
				text, slug = parts[1], parts[2]
			}
		}
		if day, ok := parseDay(text); ok {
			return day, slug
		}
		slug = ""
	}
	return time.Time{}, ""
}

func parseDay(text string) (time.Time, bool) {
	if text == "" {
		return time.Time{}, false
	}
	for _, layout := range []string{time.DateOnly, "02 Jan 2006", "Mon, 02 Jan 2006"} {
		if day, err := time.Parse(layout, text[:min(len(text), len(layout))]); err == nil {
			return day, true
		}
	}
	return time.Time{}, false
}

// slugOf returns the slug that a page's front matter or the name of its file gives, or "".
func (r *rules) slugOf(p *page) string {
	slug := p.frontMatter.Get("slug").String()
	for _, sources := range [][]string{r.dates.date, r.dates.modified, r.dates.publish, r.dates.expiry} {
		if slug == "" && slices.Contains(sources, fromFileName) {
			_, slug = dateOf(p, sources)
		}
	}
	return slug
}

// isCurrent reports whether a build made today would take a page, as far as its dates go.
func (r *rules) isCurrent(p *page) bool {
	now := time.Now()
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	published, _ := dateOf(p, r.dates.publish)
	if published.IsZero() {
		published, _ = dateOf(p, r.dates.date)
	}
	expires, _ := dateOf(p, r.dates.expiry)
	return (!published.After(today) || r.config.Get("buildFuture").Bool(false)) &&
		(!cmp.Or(expires, today).Before(today) || r.config.Get("buildExpired").Bool(false))
}
