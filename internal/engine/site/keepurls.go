package site

import (
	"errors"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// MovedPage is a page whose URL changes.
type MovedPage struct {
	File, NewFile string
	URL, NewURL   string
}

// RedirectRules is for a generator that can keep the old URL of a page alive.
type RedirectRules interface {
	// Redirects returns what to add to the site, once some pages have moved. If the site
	// is not set up for redirects, the error says what it needs.
	Redirects(pages []MovedPage) ([]Redirects, error)
}

// Redirects is an addition to the site's config, or to the front matter of a page.
type Redirects struct {
	data.Addition
	// Page, if set, is that page. The addition then needs no Into.
	Page string
}

// FileEdit is an edit of a file.
type FileEdit struct {
	File string
	source.Edit
}

var errNoRedirects = errors.New("its generator has no redirects: " +
	"move without them, and add each old URL to the host's, as in public/_redirects")

// KeepURLs returns the edits that redirect the old URLs of some pages, in the generator's own way.
// The site is the one that has the pages at their new paths.
func (s *Site) KeepURLs(pages []MovedPage) (edits []FileEdit, err error) {
	rules, ok := s.rules.(RedirectRules)
	switch {
	case s.Fault != nil:
		return nil, s.Fault
	case !ok:
		return nil, errNoRedirects
	}
	all, err := rules.Redirects(pages)
	if err != nil {
		return nil, err
	}
	for _, redirects := range all {
		edit, err := s.editFor(redirects)
		if err != nil {
			return nil, err
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

// FreeURLs returns the edits that remove the redirects which lead to some pages from the URLs that
// they are about to get. One that is not written as [Site.KeepURLs] would write it may stay.
func (s *Site) FreeURLs(pages []MovedPage) (edits []FileEdit) {
	rules, ok := s.rules.(RedirectRules)
	if !ok || len(pages) == 0 {
		return nil
	}
	var reversed []MovedPage
	for _, page := range pages {
		back := MovedPage{File: page.NewFile, NewFile: page.File, URL: page.NewURL, NewURL: page.URL}
		reversed = append(reversed, back)
	}
	all, _ := rules.Redirects(reversed) // A site that cannot have redirects has none to remove.
	normalize := func(url string) string { return strings.TrimSuffix(scan.PercentDecode(url), "/") + "/" }
	for _, r := range all {
		name, text, err := s.fileOf(r)
		if err != nil {
			continue
		}
		format, body := name, source.Span{End: len(text)}
		if r.Page != "" {
			front := (s.Profile.Syntax | scan.Metadata).FrontMatter(text)
			format, body = extensionOf(front.TOML, front.JSON), front.Body
			r.Into, _ = data.Config(format, body.Of(text), nil)
		}
		for _, span := range r.Undo(format, body.Of(text), normalize) {
			span = source.Span{Start: body.Start + span.Start, End: body.Start + span.End}
			edits = append(edits, FileEdit{name, source.Edit{Span: span}})
		}
	}
	return edits
}

// fileOf returns the page or the config that holds some redirects.
func (s *Site) fileOf(r Redirects) (name, text string, err error) {
	name = r.Page
	if name == "" {
		name = r.File(s.Marker)
	}
	if text, err = ReadText(s.Files, name); err != nil {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return name, text, err
}

// extensionOf returns the extension of a config in the format of some front matter.
func extensionOf(isTOML, isJSON bool) string {
	switch {
	case isTOML:
		return ".toml"
	case isJSON:
		return ".json"
	}
	return ".yaml"
}

func (s *Site) editFor(r Redirects) (FileEdit, error) {
	name, text, err := s.fileOf(r)
	if err != nil {
		return FileEdit{}, err
	}
	var edit source.Edit
	var ok bool
	if r.Page == "" {
		edit, ok = r.Edit(name, text)
	} else {
		edit, ok = addToFrontMatter(s.Profile.Syntax|scan.Metadata, text, r.Addition)
	}
	if !ok {
		const format = "%s: %s is computed, or is written in a way that cannot be added to: make it a plain %s"
		kind := map[data.Kind]string{data.List: "list", data.Map: "map"}[r.Items.Kind]
		return FileEdit{}, fmt.Errorf(format, name, strings.Join(r.Keys, "."), kind)
	}
	return FileEdit{name, edit}, nil
}

// addToFrontMatter gives a page front matter if it has none.
func addToFrontMatter(syntax scan.Syntax, text string, addition data.Addition) (edit source.Edit, ok bool) {
	front := syntax.FrontMatter(text)
	name, body := extensionOf(front.TOML, front.JSON), front.Body.Of(text)
	var err error
	if addition.Into, err = data.Config(name, body, nil); err != nil {
		return edit, false
	}
	edit, ok = addition.Edit(name, body)
	if front.Len() == 0 {
		edit.Text = "---\n" + edit.Text + "---\n"
	}
	if _, ending, _ := source.CutLine(text); body == "" && ending != "" {
		edit.Text = strings.ReplaceAll(edit.Text, "\n", ending)
	}
	edit.Start += front.Body.Start
	edit.End += front.Body.Start
	return edit, ok
}

// InFrontMatter returns the redirects of a generator whose pages list their old URLs under a key.
func InFrontMatter(key string, pages []MovedPage, spell func(MovedPage) string) (all []Redirects) {
	for _, page := range pages {
		addition := data.Addition{Keys: []string{key}, Items: data.NewList(spell(page))}
		all = append(all, Redirects{Addition: addition, Page: page.NewFile})
	}
	return all
}

// InConfig returns the redirects of a generator that has them under some keys of its config.
// The items are a list, or a map.
func InConfig(config, items *data.Value, keys ...string) []Redirects {
	return []Redirects{{Addition: data.Addition{Into: config, Keys: keys, Items: items}}}
}

// EncodeEntry writes an address for a config.
func EncodeEntry(address string) string { return scan.Encode(address, scan.EntryURLLink) }

// IsRedirect reports whether the build puts a redirect at a URL.
func (t *Table) IsRedirect(url string) bool {
	route, _ := t.built(url)
	return route.Redirect != ""
}

// HidesRedirect reports whether a redirect starts at the URL of a page, so that only one of them can work.
func (t *Table) HidesRedirect(url string) bool {
	if t.redirected[routeKey(url)] || t.redirected[Folder(url)] {
		return true
	}
	if t.Dynamic == nil {
		return false
	}
	route, _ := t.Dynamic(url)
	return route.Redirect != ""
}

// RedirectsByFile returns the URLs of the build's plain redirects, by the file that they lead to.
func (t *Table) RedirectsByFile() map[string][]string {
	byFile := map[string][]string{}
	for url, route := range t.routes {
		if route.Redirect != "" {
			served, _ := t.Serve(url)
			byFile[served.File] = append(byFile[served.File], url)
		}
	}
	return byFile
}
