package source

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// MaxSize is the size in bytes of the largest file that is read.
const MaxSize = 32 << 20

// BOM is the byte order mark in UTF-8.
const BOM = "\uFEFF"

var (
	// ErrLimit is wrapped by every refusal of input that is too large or complex.
	ErrLimit = errors.New("over the limit")
	// ErrTooLarge refuses a file of more than MaxSize bytes.
	ErrTooLarge = fmt.Errorf("%w of 32 MiB for one file", ErrLimit)
	// ErrBinary refuses a file that is not text.
	ErrBinary = errors.New("not text: it holds NUL bytes (if it is UTF-16, save it with a byte order mark or as UTF-8)")
)

// Encoding is the form in which a text was saved.
type Encoding string

// The encodings that Decode tells apart.
const (
	UTF8        Encoding = "UTF-8"
	UTF16       Encoding = "UTF-16"
	UTF32       Encoding = "UTF-32"
	Windows1252 Encoding = "Windows-1252"
)

// wideEncodings are recognised by their byte order marks. UTF-32 comes first,
// since its little-endian mark starts with that of UTF-16.
var wideEncodings = []struct {
	mark  string
	name  Encoding
	codec encoding.Encoding
}{
	{"\xFF\xFE\x00\x00", UTF32, utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)},
	{"\x00\x00\xFE\xFF", UTF32, utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)},
	{"\xFF\xFE", UTF16, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xFE\xFF", UTF16, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

// Decode turns a file's bytes into UTF-8 without a byte order mark. Each byte
// that is not valid UTF-8 is read as Windows-1252.
func Decode(raw string) (string, Encoding, error) {
	for _, wide := range wideEncodings {
		if body, ok := strings.CutPrefix(raw, wide.mark); ok {
			text, err := wide.codec.NewDecoder().String(body)
			if looksBinary(text, true) {
				return "", "", ErrBinary
			}
			return trimMarks(text), wide.name, err
		}
	}
	raw = trimMarks(raw)
	valid := utf8.ValidString(raw)
	if looksBinary(raw, valid) {
		return "", "", ErrBinary
	}
	if valid {
		return raw, UTF8, nil
	}
	var text strings.Builder
	text.Grow(len(raw))
	for i := 0; i < len(raw); {
		r, size := utf8.DecodeRuneInString(raw[i:])
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(raw[i])
		}
		text.WriteRune(r)
		i += size
	}
	return text.String(), Windows1252, nil
}

// trimMarks drops every leading byte order mark, so that decoding twice changes nothing.
func trimMarks(text string) string { return strings.TrimLeft(text, BOM) }

// looksBinary reports whether the NUL bytes near the start of a file show that it
// is not text. Valid UTF-8 may have a few strays: less than one byte in 16.
func looksBinary(raw string, validUTF8 bool) bool {
	head := raw[:min(len(raw), 8000)]
	nuls := strings.Count(head, "\x00")
	return nuls > 0 && (!validUTF8 || nuls*16 >= len(head))
}
