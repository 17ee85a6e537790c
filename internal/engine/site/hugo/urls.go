package hugo

import (
	"path"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// home returns the URL of a language's home page, with which its other URLs start.
//
// If each language has its own host, the table still has all but the first below a
// prefix, to keep them apart; see addressOf.
func (r *rules) home(language string) string {
	inSubdir := !r.isMultihost && r.config.Get("defaultContentLanguageInSubdir").Bool(false)
	if language == r.languages[0] && !inSubdir {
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
	if r.config.Get("removePathAccents").Bool(false) {
		text = withoutAccents(text)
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

// withoutAccents drops the marks that combine with letters.
func withoutAccents(text string) string {
	return norm.NFC.String(strings.Map(func(c rune) rune {
		if unicode.Is(unicode.Mn, c) {
			return -1
		}
		return c
	}, norm.NFD.String(text)))
}

func (r *rules) url(p *page) string {
	home := r.home(p.language)
	if pattern := p.frontMatter.Get("url").String(); pattern != "" {
		return r.ownURL(pattern, p)
	}
	name := p.casedPath
	isList := p.kind == branchBundle
	if pattern := r.permalink(p); pattern != "" {
		name = r.expand(pattern, p)
	} else if slug := r.slugOf(p); slug != "" && !isList {
		name = path.Join(path.Dir(name), slug)
	}
	url := site.Folder(home, r.urlize(name))
	if r.isUgly(p) && !isList && url != home {
		return path.Clean(url) + ".html"
	}
	return url
}

// ownURL returns the URL that front matter's "url" gives. With an extension, it is that of a file.
func (r *rules) ownURL(pattern string, p *page) string {
	url := r.expand(pattern, p)
	if !path.IsAbs(pattern) || r.isMultihost {
		url = r.home(p.language) + url
	}
	if path.Ext(url) == "" {
		return site.Folder(url)
	}
	return path.Clean(url)
}

// isUgly reports whether uglyURLs, which is a switch or has one for each section, is on for a page.
func (r *rules) isUgly(p *page) bool {
	ugly := r.config.Get("uglyURLs")
	return ugly.Bool(ugly.Get(p.section()).Bool(false))
}

// aliasURLs returns the URLs that redirect to a page, which stands at a URL.
func (r *rules) aliasURLs(p *page, url string) (urls []string) {
	for _, alias := range p.frontMatter.Get("aliases").Strings() {
		starts := []string{path.Dir(path.Clean(url))}
		if path.IsAbs(alias) {
			starts = []string{"/", r.home(p.language)}
		}
		for _, start := range starts {
			switch from := path.Join("/", start, alias); {
			case strings.HasSuffix(from, ".html"):
				urls = append(urls, from)
			case r.isUgly(p):
				urls = append(urls, from+".html")
			default:
				urls = append(urls, site.Folder(from))
			}
		}
	}
	return urls
}
