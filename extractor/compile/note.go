package compile

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/extractor/internal/excerpt"
	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// maxTags is the most tags that the passages of one note may have together. It bounds the
// memory for a note in which many passages each inherit many tags.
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

// readNote returns the passages of a file that match a query. A note outside the range of
// days has none. withContext also selects the headings above each passage.
func readNote(name string, file *resolve.Document, q *query, days dayRange, withContext bool) *note {
	n := &note{path: name, doc: excerpt.NewDocument(file), date: periodOfName(path.Base(name))}
	if n.date.isDated() && !days.overlaps(n.date) {
		return n
	}
	tags, ok := n.readFrontMatter(q)
	if !ok || !days.overlaps(n.date) {
		return n
	}
	c := collector{Index: file.Index, query: q, units: make([]unit, 0, len(file.Index.Blocks))}
	if len(c.Blocks) > 0 {
		c.collect(0, lineage{scope: q.newScope(nil, tags), item: scan.None, heading: scan.None})
	}
	if withContext {
		// Going backward, a heading that gets selected goes on to select the one above it.
		for _, u := range slices.Backward(c.units) {
			if u.selected && u.heading != scan.None {
				c.units[u.heading].selected = true
			}
		}
	}
	n.makePassages(c.units)
	if n.tagCount > maxTags {
		n.passages = nil
		message := fmt.Sprintf("Left out: its passages are %v of %d tags in all", source.ErrLimit, maxTags)
		n.report(resolve.Error, resolve.Unreadable, message)
	}
	n.dropUnusedFootnotes()
	n.warnOfUnusedTags(&c)
	return n
}

// readFrontMatter returns the note's tags, and sets its date if the file name
// has none. It reports false if the tags do not parse and may include one that the query
// excludes, since such a note must not be copied.
func (n *note) readFrontMatter(q *query) (tags []string, ok bool) {
	front := n.doc.Index.FrontMatter
	wanted := []string{"tags"}
	if !n.date.isDated() {
		wanted = append(wanted, "date")
	}
	properties, err := front.Properties(wanted...)
	if err != nil {
		words := strings.FieldsFunc(front.Body.Of(n.doc.Text), func(r rune) bool { return !scan.IsTagRune(r) })
		if slices.ContainsFunc(words, func(word string) bool { return q.excludes(foldTag(word)) }) {
			message := fmt.Sprintf("Left out, as it may have a tag that the query excludes: %v", err)
			n.report(resolve.Error, resolve.FrontMatter, message)
			return nil, false
		}
		n.report(resolve.Warning, resolve.FrontMatter, fmt.Sprintf("Cannot read the tags or the date: %v", err))
	}
	if dates := properties["date"]; len(dates) > 0 && dates[0] != "" {
		n.date = findPeriod(dates[0])
		if !n.date.isDated() {
			message := fmt.Sprintf("Taken as undated: %q is not a date such as 2025-01-15", dates[0])
			n.report(resolve.Warning, resolve.FrontMatter, message)
		}
	}
	return scan.SplitTags(properties["tags"]), true
}

func (n *note) report(status resolve.Status, code resolve.Code, message string) {
	judgement := resolve.Judgement{Status: status, Code: code, Message: message}
	n.findings = append(n.findings, resolve.Finding{Path: n.path, Judgement: judgement})
}

// warnOfUnusedTags warns once of each paragraph that tags nothing, if the query names one of its tags.
func (n *note) warnOfUnusedTags(c *collector) {
	for _, paragraph := range c.unusedTags {
		for _, span := range c.tagSpans(paragraph) {
			tag := span.Of(c.Text)
			if len(slices.Collect(c.query.matchedBy(foldTag(tag)))) == 0 {
				continue
			}
			message := tag + " tags nothing: its paragraph has only tags, and no list follows"
			n.report(resolve.Warning, resolve.UnusedTag, message)
			finding := &n.findings[len(n.findings)-1]
			finding.Line = c.Lines.Number(span.Start)
			finding.Column = utf8.RuneCountInString(c.Text[c.Lines.At(span.Start).Start:span.Start])
			break
		}
	}
}
