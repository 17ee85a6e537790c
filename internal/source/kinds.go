package source

import (
	"path"
	"slices"
	"strings"
)

// MarkdownExtensions are those that GitHub renders as Markdown, commonest first.
var MarkdownExtensions = [...]string{".md", ".markdown", ".mdx", ".mdown", ".mkd", ".mkdn", ".mdwn"}

// IsMarkdown reports whether a file's name makes it Markdown.
func IsMarkdown(name string) bool {
	extension := path.Ext(name)
	startsWithM := len(extension) > 1 && (extension[1] == 'm' || extension[1] == 'M') // All of theirs do.
	return startsWithM && (MayBePage(extension) || IsCursorRule(extension))
}

// IsCursorRule reports whether a file is called as Cursor's rules are, which are Markdown.
func IsCursorRule(name string) bool { return strings.EqualFold(path.Ext(name), ".mdc") }

// MayBePage reports whether a file is called as Markdown that a site could publish as a page.
func MayBePage(name string) bool {
	return slices.Contains(MarkdownExtensions[:], strings.ToLower(path.Ext(name)))
}

// binaryDocuments are the extensions of documents and archives that are never read as text.
var binaryDocuments = []string{".pdf", ".docx", ".pptx", ".xlsx", ".gz", ".zip"}

// IsMedia reports whether a file's name makes it an image, a recording or some
// other thing that is not read as text, even if its bytes could be.
func IsMedia(name string) bool {
	kind := KindOf(name)
	return kind == "image" || kind == "recording" || slices.Contains(binaryDocuments, kind)
}

// KindOf classifies a file by its name: "image", "recording", "page", or else its
// extension. A link to one file could be replaced by a link to another of its kind.
func KindOf(name string) string {
	switch extension := strings.ToLower(path.Ext(name)); extension {
	case ".apng", ".avif", ".bmp", ".gif", ".heic", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".tif", ".tiff", ".webp":
		return "image"
	case ".3gp", ".flac", ".m4a", ".mkv", ".mov", ".mp3", ".mp4", ".ogg", ".ogv", ".wav", ".webm":
		return "recording"
	case ".yml":
		return ".yaml"
	default:
		if IsMarkdown(name) || extension == ".html" || extension == ".htm" {
			return "page"
		}
		return extension
	}
}

// IsFolderPage reports whether a file is a README or an index, which stands for its folder.
func IsFolderPage(name string) bool {
	stem, _, _ := strings.Cut(path.Base(name), ".")
	return strings.EqualFold(stem, "readme") || strings.EqualFold(stem, "index")
}
