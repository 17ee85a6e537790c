package flavor

import (
	"cmp"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// prefix returns the URL of a language's home page.
func (h *hugoSite) prefix(language string) string {
	if language == h.languages[0] && !h.config.Get("defaultContentLanguageInSubdir").Bool(false) {
		return "/"
	}
	return site.Folder(language)
}

// urlize makes a path of a text as Hugo does.
func (h *hugoSite) urlize(text string) string {
	if !h.config.Get("disablePathToLower").Bool(false) {
		text = strings.ToLower(text)
	}
	var out []rune
	spaced := false
	for _, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r) && !strings.ContainsRune("._/#+~-@", r) {
			spaced = spaced || unicode.IsSpace(r) && len(out) > 0 && out[len(out)-1] != '-'
			continue
		}
		if spaced && r != '-' {
			out = append(out, '-')
		}
		out, spaced = append(out, r), false
	}
	return string(out)
}

// asURL returns that of a folder, unless the path names a file.
func asURL(name string) string {
	if extension := path.Ext(name); extension == ".html" || extension == ".xml" || extension == ".json" || extension == ".txt" {
		return name
	}
	return site.Folder(name)
}

func (h *hugoSite) url(page *hugoPage) string {
	prefix, isList := h.prefix(page.language), page.isBundle && !page.isLeaf
	if given := page.front.Get("url").String(); path.IsAbs(given) {
		return asURL(h.expand(given, page))
	} else if given != "" {
		return asURL(prefix + h.expand(given, page))
	}
	name := page.given
	section, _, _ := strings.Cut(page.path[1:], "/")
	if pattern := h.permalink(page.language, section, isList); pattern != "" {
		name = h.expand(pattern, page)
	} else if slug := page.front.Get("slug").String(); slug != "" && !isList {
		name = path.Join(path.Dir(name), slug)
	}
	url := asURL(path.Join(prefix, h.urlize(name)))
	ugly := h.config.Get("uglyURLs")
	if !isList && url != prefix && strings.HasSuffix(url, "/") && ugly.Bool(ugly.Get(section).Bool(false)) {
		return path.Clean(url) + ".html"
	}
	return url
}

// permalink returns the config's pattern for the pages or the lists of a section.
func (h *hugoSite) permalink(language, section string, isList bool) string {
	patterns := h.config.Get("languages", language, "permalinks").Over(h.config.Get("permalinks"))
	if isList {
		return patterns.Get("section", section).String()
	}
	return cmp.Or(patterns.Get("page", section).String(), patterns.Get(section).String())
}

var permalinkToken = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:\w+(\[[^]]*\])?`) })

// expand fills in such tokens as :year and :slug.
func (h *hugoSite) expand(pattern string, page *hugoPage) string {
	if !strings.Contains(pattern, ":") {
		return pattern
	}
	date, base := dateOf(cmp.Or(page.front.Get("date"), page.front.Get("publishDate"))), path.Base(page.given)
	slug, title := page.front.Get("slug").String(), page.front.Get("title").String()
	sections := h.sections(page)
	values := map[string]string{
		":year": date.Format("2006"), ":month": date.Format("01"), ":monthname": date.Format("January"), ":day": date.Format("02"),
		":weekday": strconv.Itoa(int(date.Weekday())), ":weekdayname": date.Format("Monday"), ":yearday": strconv.Itoa(date.YearDay()),
		":title": title, ":slug": cmp.Or(slug, title), ":filename": base, ":contentbasename": base,
		":slugorfilename": cmp.Or(slug, base), ":slugorcontentbasename": cmp.Or(slug, base), ":section": cmp.Or(sections...),
	}
	return permalinkToken().ReplaceAllStringFunc(pattern, func(token string) string {
		if bounds, ok := strings.CutPrefix(token, ":sections"); ok {
			return h.urlize(path.Join(sliceOf(sections, strings.Trim(bounds, "[]"))...))
		}
		if value, ok := values[token]; ok {
			return h.urlize(value)
		}
		return date.Format(token[1:]) // such as :06
	})
}

// sections returns the folders above a page that are sections: the one at the top,
// and all down to the last with an _index.
func (h *hugoSite) sections(page *hugoPage) []string {
	deepest, _, _ := strings.Cut(strings.TrimPrefix(cmp.Or(page.folder, page.given), "/"), "/")
	for bundle := range h.bundles(page) {
		if !bundle.isLeaf && len(bundle.given) > len(deepest) {
			deepest = bundle.given[1:]
		}
	}
	return strings.Split(deepest, "/")
}

// sliceOf applies bounds such as "1:", ":last" or "0".
func sliceOf(items []string, bounds string) []string {
	at := func(bound string, fallback int) int {
		if bound == "last" {
			return len(items) - 1
		}
		if n, err := strconv.Atoi(bound); err == nil {
			return min(max(n, 0), len(items))
		}
		return fallback
	}
	first, last, isRange := strings.Cut(bounds, ":")
	from, to := at(first, 0), at(last, len(items))
	if !isRange && first != "" {
		to = min(from+1, len(items))
	}
	return items[from:max(from, to)]
}

// dateOf returns the day that a value starts with, or the zero time.
func dateOf(value *data.Value) time.Time {
	text := value.String()
	date, _ := time.Parse(time.DateOnly, text[:min(len(text), len(time.DateOnly))])
	return date
}
