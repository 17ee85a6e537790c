package vitepress

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

func (r *rules) Find(ctx context.Context, link flavor.Lookup) (flavor.Landing, error) {
	afterAlias, hasAlias := strings.CutPrefix(link.Path, "@")
	isBundled := link.Embed && (link.Kind != scan.HTMLLink || source.IsMedia(link.Path))
	isRebased := r.rebases && link.From != link.Page && link.Kind != scan.HTMLLink && strings.HasPrefix(link.Path, ".")
	switch {
	case link.Kind == scan.IncludeLink && hasAlias:
		return r.site.FindFile(link, path.Join(r.src, afterAlias))
	case link.Kind == scan.IncludeLink, isBundled && isRebased:
		return r.site.FindFile(link, path.Join(link.Dir, link.Path))
	case link.Embed && (hasAlias || strings.HasPrefix(link.Path, "~")):
		return flavor.Landing{}, flavor.Unknowable("It starts with an alias of the bundler's")
	case isBundled && path.IsAbs(link.Path):
		return r.site.FindFile(link, path.Join(r.public, link.Path), path.Join(r.src, link.Path))
	case isBundled:
		return r.site.FindFile(link, path.Join(path.Dir(link.Page), link.Path))
	case link.Kind == scan.HTMLLink, link.HasTarget && r.version < slugsFragments:
		return r.site.Browse(ctx, link, link.Path)
	case isRebased:
		return r.findPage(ctx, link, r.fromOwnFile(link))
	}
	return r.findPage(ctx, link, link.Path)
}

// fromOwnFile returns a relative path in an included file as one from the top of the site.
func (r *rules) fromOwnFile(link flavor.Lookup) string {
	address := path.Join("/", tree.Relative(r.src, path.Join(link.Dir, link.Path)))
	if strings.HasSuffix(link.Path, "/") {
		return site.Folder(address)
	}
	return address
}

// findPage follows an address as VitePress rewrites it.
func (r *rules) findPage(ctx context.Context, link flavor.Lookup, address string) (flavor.Landing, error) {
	address = r.site.WithBase(address)
	extension := strings.ToLower(strings.TrimPrefix(path.Ext(address), "."))
	if link.HasTarget || extension != "" && strings.Contains(fileExtensions, " "+extension+" ") {
		return r.site.Browse(ctx, link, address)
	}
	landing, err := r.site.Browse(ctx, link, r.pageAddress(address))
	if !errors.Is(err, fs.ErrNotExist) || extension == "" || extension == "md" {
		return landing, err
	}
	file, fileErr := r.site.Browse(ctx, link, address)
	if fileErr == nil && !r.extraExtensions {
		return flavor.Landing{}, flavor.NotServed(`VitePress does not know its extension, and adds ".html"`)
	}
	return file, fileErr
}

// fileExtensions are those by which VitePress tells that a link is not to a page.
const fileExtensions = " 3g2 3gp aac ai apng au avif bin bmp cer class conf crl css csv dll doc eps epub exe gif gz" +
	" ics ief jar jpe jpeg jpg js json jsonld m4a man mid midi mjs mov mp2 mp3 mp4 mpe mpeg mpg mpp oga ogg ogv ogx" +
	" opus otf p10 p7c p7m p7s pdf png ps qt roff rtf rtx ser svg t tif tiff tr ts tsv ttf txt vtt wav weba webm" +
	" webp woff woff2 xhtml xml yaml yml zip "

// pageAddress returns the address that VitePress writes for a link to a page.
func (r *rules) pageAddress(address string) string {
	address = strings.TrimSuffix(address, ".md")
	isFolder := strings.HasSuffix(address, "/") || path.Base(address) == "." || path.Base(address) == ".."
	if r.cleanURLs || isFolder || path.Ext(address) == ".html" {
		return address
	}
	return address + ".html"
}
