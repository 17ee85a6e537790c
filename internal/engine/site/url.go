package site

import (
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/tree"
)

// Base is the path at which a site stands on its host. It starts and ends with "/".
type Base string

// BaseOf returns the base in a site's address, such as "https://example.com/docs" or "/docs".
func BaseOf(address string) Base {
	if _, rest, ok := strings.Cut(address, "//"); ok {
		_, address, _ = strings.Cut(rest, "/")
	}
	return Base(Folder(address))
}

// Folder joins parts into a URL that starts and ends with "/".
func Folder(parts ...string) string {
	return strings.TrimSuffix(path.Join(append([]string{"/"}, parts...)...), "/") + "/"
}

// Follow returns the URL that a browser reaches by an address on the page at a URL.
// It reports whether that lies inside the site.
func (b Base) Follow(page, address string) (url string, inside bool) {
	if tree.Escapes(path.Clean(strings.TrimLeft(b.join(page, address), "/"))) {
		return "", false
	}
	rest, inside := strings.CutPrefix(b.onHost(page, address), string(b))
	return "/" + rest, inside
}

// join puts the folder of a page before a relative address.
func (b Base) join(page, address string) string {
	if path.IsAbs(address) {
		return address
	}
	return b.Prefix(folderOf(page)) + address
}

// onHost returns the path that a browser asks the host for. It drops any ".." above the root.
func (b Base) onHost(page, address string) string {
	address = b.join(page, address)
	clean := path.Clean(address)
	if _, last := path.Split(address); last == "" || last == "." || last == ".." || clean+"/" == string(b) {
		return Folder(clean)
	}
	return clean
}

// Prefix returns the address, from the host's root, of one of the site's URLs.
func (b Base) Prefix(url string) string { return string(b) + strings.TrimPrefix(url, "/") }

// folderOf returns a URL up to and including its last "/".
func folderOf(url string) string { return url[:strings.LastIndexByte(url, '/')+1] }

// RelativeURL returns the relative address by which the page at one URL reaches another.
func RelativeURL(page, url string) string {
	address := tree.Relative(path.Clean(folderOf(page)), path.Clean(url))
	if strings.HasSuffix(url, "/") {
		address += "/"
	}
	return address
}
