// Package wording puts the library's results and errors into words, for the CLI and
// its servers alike. It names no flag and no argument of a tool: each caller adds its own.
package wording

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/extractor"
	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/validator"
)

// Count returns a number with its noun, as in "1 link" and "2 links".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Error returns an error's message on one line, with the anchor that was probably meant.
func Error(err error) string {
	message := err.Error()
	if missing, ok := errors.AsType[*validator.AnchorError](err); ok && missing.Suggestion != "" {
		message += ": did you mean #" + missing.Suggestion
	}
	return strings.Join(strings.FieldsFunc(message, func(r rune) bool { return r == '\n' || r == '\t' }), " ")
}

// Message returns a finding's message, followed by its suggestion if it has one.
func Message(finding validator.Finding) string {
	if finding.Suggestion == "" {
		return finding.Message
	}
	return finding.Message + " (did you mean " + finding.Suggestion + ")"
}

// Checked says how much a report covers, as in "4 links in 2 files".
func Checked(report *validator.Report) string {
	return Count(report.Summary.Total, "link") + " in " + Count(report.Summary.Checked, "file")
}

// Links returns a line for each link: "file:line:column: the link as written".
// showPath turns a path from the root into the one that the reader should see.
func Links(links []validator.Link, showPath func(string) string) string {
	var out strings.Builder
	for _, link := range links {
		written := strings.Join(strings.Fields(link.Raw), " ")
		line := fmt.Sprintf("%s:%d:%d: %s", showPath(link.SourceFile), link.Line, link.Column+1, written)
		fmt.Fprintln(&out, Printable(line))
	}
	return out.String()
}

// ExternalLinks returns a line for each link: "file:line:column: URL". showPath is as for Links.
func ExternalLinks(links []validator.ExternalLink, showPath func(string) string) string {
	var out strings.Builder
	for _, a := range links {
		fmt.Fprintln(&out, Printable(fmt.Sprintf("%s:%d:%d: %s", showPath(a.SourceFile), a.Line, a.Column+1, a.URL)))
	}
	return out.String()
}

// Passages returns what a search found, best first. Above each passage stands a
// line with its file, its lines and its section. The next best sections follow, a line each.
func Passages(result *locate.Result) string {
	var blocks []string
	for _, p := range result.BestFirst() {
		title := "# " + place(p.Path, p.StartLine, p.EndLine, p.Anchor, p.Headings.Titles())
		blocks = append(blocks, title+"\n"+p.Text+"\n")
	}
	if len(result.Sections) > 0 {
		list := "# Other sections that match, best first\n"
		for _, s := range result.Sections {
			titles := s.Headings.Titles()
			titles = titles[max(0, len(titles)-2):] // The outer ones cost many tokens, and say little.
			list += "- " + place(s.Path, s.StartLine, s.EndLine, s.Anchor, titles) + "\n"
		}
		blocks = append(blocks, list)
	}
	return strings.Join(blocks, "\n")
}

func place(path string, first, last int, anchor string, titles []string) string {
	text := fmt.Sprintf("%s lines %d-%d", path, first, last)
	if len(titles) > 0 {
		text += fmt.Sprintf(" in #%s (%s)", anchor, strings.Join(titles, " > "))
	}
	return Printable(text)
}

// WhyEmpty explains an extraction that took nothing, by the most frequent reason for
// which its links were skipped. reasonOf gives that reason in the caller's words.
func WhyEmpty(result *extractor.Result, reasonOf func(extractor.Link) string) string {
	if len(result.Links) == 0 {
		return "the source has no links to other local files"
	}
	counts := map[string]int{}
	mostFrequent := ""
	for _, link := range result.Links {
		reason := reasonOf(link)
		counts[reason]++
		if counts[reason] > counts[mostFrequent] {
			mostFrequent = reason
		}
	}
	return fmt.Sprintf("%s (%d of %s)", mostFrequent, counts[mostFrequent], Count(len(result.Links), "link"))
}
