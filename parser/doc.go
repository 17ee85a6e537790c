// Package parser turns the bytes of a Markdown document into a
// [ParsedDocument]: its links and anchors as exact spans of its content.
// [Blocks], [Tags] and [Body] give more of its structure.
//
// It opens no file and knows nothing of where a link leads; for that, see
// package validator.
//
// # Positions
//
// A document's content is UTF-8 without a byte order mark, whatever encoding
// it was saved in. A [Span] counts bytes of that content. Lines start at 1 and
// end at LF, CRLF or CR. Columns start at 0 and count Unicode code points.
package parser
