package site

import (
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// Base is the path at which a site stands on its host. It starts and ends with "/".
type Base string

// BaseOf returns the base in an address, with a host or without.
func BaseOf(address string) Base {
	if _, rest, ok := strings.Cut(address, "//"); ok {
		_, address, _ = strings.Cut(rest, "/")
	}
	return Base(Folder(address))
}

// Folder joins parts to a URL that starts and ends with "/".
func Folder(parts ...string) string {
	return strings.TrimSuffix(path.Join(append([]string{"/"}, parts...)...), "/") + "/"
}

// Follow returns the URL that a browser reaches by a link on a page. It fails if
// that lies outside the site.
func (b Base) Follow(page, link string) (url string, ok bool) {
	if !path.IsAbs(link) {
		link = string(b) + page[1:strings.LastIndexByte(page, '/')+1] + link
	}
	url = path.Clean(strings.TrimLeft(link, "/"))
	if tree.Escapes(url) {
		return "", false
	}
	last := link[strings.LastIndexByte(link, '/')+1:]
	if url = path.Join("/", url); last == "" || last == "." || last == ".." || url+"/" == string(b) {
		url = Folder(url)
	}
	rest, ok := strings.CutPrefix(url, string(b))
	return "/" + rest, ok
}

// Prefix returns a path from the host's root for a URL of the site.
func (b Base) Prefix(url string) string { return string(b) + strings.TrimPrefix(url, "/") }

// Relative returns the link by which a page reaches a URL.
func Relative(page, url string) string {
	link := tree.Relative(path.Clean(page[:strings.LastIndexByte(page, '/')+1]), path.Clean(url))
	if strings.HasSuffix(url, "/") {
		link += "/"
	}
	return link
}
