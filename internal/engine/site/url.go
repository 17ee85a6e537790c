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
	if !path.IsAbs(address) {
		address = b.Prefix(folderOf(page)) + address
	}
	onHost := path.Clean(strings.TrimLeft(address, "/"))
	if tree.Escapes(onHost) {
		return "", false
	}
	onHost = path.Join("/", onHost)
	_, last := path.Split(address)
	if last == "" || last == "." || last == ".." || onHost+"/" == string(b) {
		onHost = Folder(onHost)
	}
	rest, inside := strings.CutPrefix(onHost, string(b))
	return "/" + rest, inside
}

// Prefix returns the address, from the host's root, of one of the site's URLs.
func (b Base) Prefix(url string) string { return string(b) + strings.TrimPrefix(url, "/") }

// folderOf returns a URL up to and including its last "/".
func folderOf(url string) string { return url[:strings.LastIndexByte(url, '/')+1] }

// relativeURL returns the relative address by which the page at one URL reaches another.
func relativeURL(page, url string) string {
	address := tree.Relative(path.Clean(folderOf(page)), path.Clean(url))
	if strings.HasSuffix(url, "/") {
		address += "/"
	}
	return address
}
