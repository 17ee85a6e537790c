package compile

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// maxTags bounds a note in which many passages each inherit many tags.
const maxTags = 4_000_000

// note is what one file adds to a compilation.
type note struct {
	path     string
	doc      *excerpt.Document
	date     period
	passages []passage
	findings []resolve.Finding
	tagCount int // over all passages
}

func readNote(name string, file *resolve.Document, q *query, days dayRange, withContext bool) *note {
	n := &note{path: name, doc: excerpt.NewDocument(file), date: periodOfName(path.Base(name))}
	if n.date.known() && !days.admits(n.date) {
		return n
	}
	tags, ok := n.readFrontMatter(q)
	if !ok || !days.admits(n.date) {
		return n
	}
	c := collector{Index: file.Index, query: q, units: make([]unit, 0, len(file.Index.Blocks))}
	if len(c.Blocks) > 0 {
		c.collect(0, lineage{q.newScope(nil, tags), scan.None, scan.None})
	}
	if withContext {
		for _, u := range slices.Backward(c.units) {
			if u.selected && u.heading != scan.None {
				c.units[u.heading].selected = true
			}
		}
	}
	n.join(c.units)
	if n.tagCount > maxTags {
		n.passages = nil
		n.report(resolve.Error, resolve.Unreadable, fmt.Sprintf("Left out: its passages are %v of %d tags in all", source.ErrLimit, maxTags))
	}
	n.dropOthersFootnotes()
	n.warnOfIdleTags(&c)
	return n
}

// readFrontMatter returns the note's tags, and sets its date if the file name
// has none. It fails if the note may be one that the query excludes.
func (n *note) readFrontMatter(q *query) (tags []string, ok bool) {
	front := n.doc.Index.FrontMatter
	wanted := []string{"tags", "date"}
	if n.date.known() {
		wanted = wanted[:1]
	}
	properties, err := front.Properties(wanted...)
	if err != nil {
		words := strings.FieldsFunc(front.Body.Of(n.doc.Text), func(r rune) bool { return !scan.IsTagRune(r) })
		if slices.ContainsFunc(words, func(word string) bool { return q.excludes(foldTag(word)) }) {
			n.report(resolve.Error, resolve.FrontMatter, fmt.Sprintf("Left out, as it may have a tag that the query excludes: %v", err))
			return nil, false
		}
		n.report(resolve.Warning, resolve.FrontMatter, fmt.Sprintf("Cannot read the tags or the date: %v", err))
	}
	if dates := properties["date"]; len(dates) > 0 && dates[0] != "" {
		n.date = findPeriod(dates[0])
		if !n.date.known() {
			n.report(resolve.Warning, resolve.FrontMatter, fmt.Sprintf("Taken as undated: %q is not a date such as 2025-01-15", dates[0]))
		}
	}
	for _, value := range properties["tags"] {
		tags = append(tags, strings.FieldsFunc(value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })...)
	}
	return tags, true
}

func (n *note) report(status resolve.Status, code resolve.Code, message string) {
	n.findings = append(n.findings, resolve.Finding{Path: n.path, Judgement: resolve.Judgement{Status: status, Code: code, Message: message}})
}

func (n *note) warnOfIdleTags(c *collector) {
	for _, paragraph := range c.idle {
		for _, tag := range c.tagSpans(paragraph) {
			if len(slices.Collect(c.query.named(foldTag(tag.Of(c.Text))))) == 0 {
				continue
			}
			n.report(resolve.Warning, resolve.UnusedTag, tag.Of(c.Text)+" tags nothing: its paragraph has only tags, and no list follows")
			last := &n.findings[len(n.findings)-1]
			last.Line, last.Column = c.Lines.Number(tag.Start), utf8.RuneCountInString(c.Text[c.Lines.At(tag.Start).Start:tag.Start])
			break
		}
	}
}
