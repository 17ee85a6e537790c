package render

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// selects reports whether a note is to be a page. Publishing cannot be taken back, so a note
// that may be meant to stay private is none, and doubt says why.
func (r *PagesRequest) selects(name string, doc *resolve.Document) (chosen bool, doubt error) {
	if !r.SkipDrafts && r.Select == nil {
		return true, nil
	}
	// A note can say that it is a draft even where its generator knows no front matter.
	front := (scan.Metadata | scan.JSONMetadata).FrontMatter(doc.Text)
	values, err := front.Values()
	if err != nil {
		return false, err
	}
	if r.SkipDrafts {
		if draft, doubt := isDraft(values); draft {
			return false, doubt
		}
	}
	for _, key := range strayKeys(doc.Text[front.End:]) {
		if _, marksDrafts := draftValues[key]; marksDrafts && r.SkipDrafts || key == "tags" && r.Select != nil {
			return false, fmt.Errorf("%q stands in what looks like front matter, but %w", key, errStray)
		}
	}
	return r.Select == nil || r.Select(name, doc.Parsed), nil
}

var errStray = errors.New(`is none: that starts on line 1, has "key: value" lines, and ends with "---"`)

// draftValues has the keys that can make a note a draft, each with the value that does.
var draftValues = map[string]bool{"draft": true, "publish": false, "published": false}

// isDraft reports whether front matter says that its note is a draft, or may mean that.
func isDraft(values *data.Value) (draft bool, doubt error) {
	for spelling, value := range values.Fields() {
		key := onlyLetters(spelling)
		hides, marksDrafts := draftValues[key]
		switch {
		case !marksDrafts || value.Is(data.Null):
		case value.Bool(!hides) == hides:
			return true, nil
		case value.Bool(hides) == hides && key != "published": // That one is often a date.
			doubt = fmt.Errorf("front matter: line %d: %s is neither true nor false", value.Line, key)
		}
	}
	return doubt != nil, doubt
}

// onlyLetters returns a key in lower case, without spaces, quotes or invisible characters.
func onlyLetters(key string) string {
	return strings.ToLower(strings.TrimFunc(key, func(r rune) bool { return !unicode.IsLetter(r) }))
}

// unseen matches white space, invisible characters and comments.
const unseen = `(?:[\s\pZ\p{Cf}]|<!--.*?-->|%%.*?%%)*`

// Editors turn "---" into other dashes, and a keyboard for Chinese or Japanese has its own colon.
var (
	strayOpener = memo.Regexp(`(?s)^` + unseen + `(?:\p{Pd}{2,}|[–—]|\+{3,}|\{\s*["“])`)
	strayKey    = memo.Regexp(`(?:^|,)\PL*?(\pL+)\PL*?[:=：]`)
)

// strayKeys returns the keys in text that starts as front matter does, though it was not read
// as such: after a blank line or a comment, say, or with no closing line.
func strayKeys(text string) (keys []string) {
	opener := strayOpener().FindString(text)
	if opener == "" {
		return nil
	}
	for rest := text[len(opener):]; rest != ""; {
		var line string
		line, _, rest = source.CutLine(rest)
		if line = strings.TrimSpace(line); line == "---" || line == "+++" || strings.HasPrefix(line, "```") {
			break
		}
		for _, match := range strayKey().FindAllStringSubmatch(line, -1) {
			keys = append(keys, strings.ToLower(match[1]))
		}
	}
	return keys
}

func leftOutInDoubt(name string, doubt error) []resolve.Finding {
	message := "Left out, as it may be private: " + doubt.Error()
	warning := resolve.Judgement{Status: resolve.Warning, Code: resolve.FrontMatter, Message: message}
	return []resolve.Finding{{Path: name, Judgement: warning}}
}
