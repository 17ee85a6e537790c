package tree

import (
	"path"
	"strings"
)

// IsMarkdown reports whether a file's name makes it Markdown.
func IsMarkdown(name string) bool {
	extension := path.Ext(name)
	return strings.EqualFold(extension, ".md") || strings.EqualFold(extension, ".markdown") || strings.EqualFold(extension, ".mdx")
}

// IsMarkdown reports whether the entry is called like a Markdown file.
func (e Entry) IsMarkdown() bool { return IsMarkdown(e.Path) }

// IsMedia reports whether a file's name makes it an image, a recording or some
// other thing that is not read as text, even if its bytes could be.
func IsMedia(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".apng", ".avif", ".bmp", ".gif", ".heic", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".tif", ".tiff", ".webp",
		".3gp", ".flac", ".m4a", ".mkv", ".mov", ".mp3", ".mp4", ".ogg", ".ogv", ".wav", ".webm",
		".pdf", ".docx", ".pptx", ".xlsx", ".gz", ".zip":
		return true
	}
	return false
}

// IsFolderPage reports whether a name says nothing without its folder.
func IsFolderPage(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return strings.EqualFold(stem, "readme") || strings.EqualFold(stem, "index")
}
