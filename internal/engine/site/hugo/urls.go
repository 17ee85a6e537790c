package hugo

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// home returns the URL of a language's home page, with which its other URLs start.
func (r *rules) home(language string) string {
	if language == r.languages[0] && !r.config.Get("defaultContentLanguageInSubdir").Bool(false) {
		return "/"
	}
	return site.Folder(language)
}

// urlize makes a text fit for a URL as Hugo does: it lowers the case, puts "-" for
// spaces and drops most punctuation.
func (r *rules) urlize(text string) string {
	if !r.config.Get("disablePathToLower").Bool(false) {
		text = strings.ToLower(text)
	}
	var out []rune
	needsDash := false
	for _, c := range text {
		if !unicode.IsLetter(c) && !unicode.IsDigit(c) && !unicode.IsMark(c) && !strings.ContainsRune("._/#+~-@", c) {
			needsDash = needsDash || unicode.IsSpace(c) && len(out) > 0 && out[len(out)-1] != '-'
			continue
		}
		if needsDash && c != '-' {
			out = append(out, '-')
		}
		out = append(out, c)
		needsDash = false
	}
	return string(out)
}

// asURL ends a path with "/", unless it names a kind of file that Hugo writes.
func asURL(name string) string {
	switch path.Ext(name) {
	case ".html", ".xml", ".json", ".txt":
		return name
	}
	return site.Folder(name)
}

func (r *rules) url(p *page) string {
	home := r.home(p.language)
	if pattern := p.frontMatter.Get("url").String(); path.IsAbs(pattern) {
		return asURL(r.expand(pattern, p))
	} else if pattern != "" {
		return asURL(home + r.expand(pattern, p))
	}
	name := p.casedPath
	isList := p.kind == branchBundle
	section, _, _ := strings.Cut(p.path[1:], "/")
	if pattern := r.permalink(p.language, section, isList); pattern != "" {
		name = r.expand(pattern, p)
	} else if slug := p.frontMatter.Get("slug").String(); slug != "" && !isList {
		name = path.Join(path.Dir(name), slug)
	}
	url := asURL(path.Join(home, r.urlize(name)))
	ugly := r.config.Get("uglyURLs") // a switch, or one for each section
	if ugly.Bool(ugly.Get(section).Bool(false)) && !isList && url != home && strings.HasSuffix(url, "/") {
		return path.Clean(url) + ".html"
	}
	return url
}

// permalink returns the config's pattern for the pages or the lists of a section, or "".
func (r *rules) permalink(language, section string, isList bool) string {
	patterns := r.config.Get("languages", language, "permalinks").Over(r.config.Get("permalinks"))
	if isList {
		return patterns.Get("section", section).String()
	}
	return cmp.Or(patterns.Get("page", section).String(), patterns.Get(section).String())
}

var permalinkToken = site.Pattern(`:\w+(\[[^]]*\])?`)

// expand fills in the tokens of a permalink pattern, such as :year and :slug.
func (r *rules) expand(pattern string, p *page) string {
	if !strings.Contains(pattern, ":") {
		return pattern
	}
	date := dateOf(cmp.Or(p.frontMatter.Get("date"), p.frontMatter.Get("publishDate")))
	base := path.Base(p.casedPath)
	slug := p.frontMatter.Get("slug").String()
	title := p.frontMatter.Get("title").String()
	sections := r.sections(p)
	values := map[string]string{
		":year":                  date.Format("2006"),
		":month":                 date.Format("01"),
		":monthname":             date.Format("January"),
		":day":                   date.Format("02"),
		":weekday":               strconv.Itoa(int(date.Weekday())),
		":weekdayname":           date.Format("Monday"),
		":yearday":               strconv.Itoa(date.YearDay()),
		":title":                 title,
		":slug":                  cmp.Or(slug, title),
		":filename":              base,
		":contentbasename":       base,
		":slugorfilename":        cmp.Or(slug, base),
		":slugorcontentbasename": cmp.Or(slug, base),
		":section":               cmp.Or(sections...),
	}
	return permalinkToken().ReplaceAllStringFunc(pattern, func(token string) string {
		if bounds, ok := strings.CutPrefix(token, ":sections"); ok {
			return r.urlize(path.Join(sliceOf(sections, strings.Trim(bounds, "[]"))...))
		}
		if value, ok := values[token]; ok {
			return r.urlize(value)
		}
		return date.Format(token[1:]) // Any other token is a layout of Go's time package, such as :06.
	})
}

// sections returns the names of the folders above a page that are sections: the one
// at the top, and all down to the deepest that has an _index file.
func (r *rules) sections(p *page) []string {
	deepest, _, _ := strings.Cut(strings.TrimPrefix(cmp.Or(p.folder, p.casedPath), "/"), "/")
	for bundle := range r.bundlesAround(p) {
		if bundle.kind == branchBundle && len(bundle.casedPath) > len(deepest) {
			deepest = bundle.casedPath[1:]
		}
	}
	return strings.Split(deepest, "/")
}

// sliceOf returns the items within bounds such as "1:", ":last" or "0".
func sliceOf(items []string, bounds string) []string {
	index := func(bound string, fallback int) int {
		if bound == "last" {
			return len(items) - 1
		}
		if n, err := strconv.Atoi(bound); err == nil {
			return min(max(n, 0), len(items))
		}
		return fallback
	}
	first, last, isRange := strings.Cut(bounds, ":")
	from, to := index(first, 0), index(last, len(items))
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
