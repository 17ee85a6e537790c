package report

import (
	"net/url"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/validator"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// Log is a SARIF 2.1.0 log, to be encoded as JSON. It and the types below have the names
// of the standard's objects, and only the properties that are used.
type Log struct {
	Schema  string `json:"$schema"`
	Version string `json:"version"`
	Runs    []run  `json:"runs"`
}

type run struct {
	Tool struct {
		Driver toolComponent `json:"driver"`
	} `json:"tool"`
	ColumnKind       string   `json:"columnKind"`
	NewlineSequences []string `json:"newlineSequences"`
	Results          []result `json:"results"`
}

type toolComponent struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Rules   []rule `json:"rules"`
}

type rule struct {
	ID validator.Code `json:"id"`
}

type result struct {
	RuleID    validator.Code   `json:"ruleId"`
	Level     validator.Status `json:"level"`
	Message   text             `json:"message"`
	Locations []location       `json:"locations"`
	Fixes     []fix            `json:"fixes,omitempty"`
}

// text is a message, or the content of an artifact.
type text struct {
	Text string `json:"text"`
}

type location struct {
	Physical physicalLocation `json:"physicalLocation"`
}

type physicalLocation struct {
	Artifact artifactLocation `json:"artifactLocation"`
	Region   region           `json:"region,omitzero"`
}

type artifactLocation struct {
	URI string `json:"uri"`
}

type region struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

type fix struct {
	Description text             `json:"description"`
	Changes     []artifactChange `json:"artifactChanges"`
}

type artifactChange struct {
	Artifact     artifactLocation `json:"artifactLocation"`
	Replacements []replacement    `json:"replacements"`
}

type replacement struct {
	Deleted  region `json:"deletedRegion"`
	Inserted text   `json:"insertedContent"`
}

// SARIF returns the log of one run of a version of mdpluck. Its paths are those of annotations.
func (p Printer) SARIF(diagnostics []validator.Diagnostic, version string) Log {
	r := run{ColumnKind: "unicodeCodePoints", NewlineSequences: []string{"\r\n", "\n", "\r"}, Results: []result{}}
	driver := toolComponent{Name: "mdpluck", Version: version, Rules: []rule{}}
	for _, d := range diagnostics {
		if !slices.Contains(driver.Rules, rule{d.Code}) {
			driver.Rules = append(driver.Rules, rule{d.Code})
		}
		r.Results = append(r.Results, p.newResult(d))
	}
	r.Tool.Driver = driver
	return Log{Schema: sarifSchema, Version: "2.1.0", Runs: []run{r}}
}

func (p Printer) newResult(d validator.Diagnostic) result {
	file := artifactLocation{(&url.URL{Path: p.pathInWorkflow(d.Path)}).String()}
	r := result{
		RuleID:    d.Code,
		Level:     d.Status,
		Message:   newMessage(wording.Message(d.Finding)),
		Locations: []location{{physicalLocation{file, newRegion(d.Range)}}},
	}
	if edit := d.Replacement; edit != nil {
		change := artifactChange{file, []replacement{{newRegion(edit.Range), text{edit.Text}}}}
		r.Fixes = []fix{{newMessage("Write " + d.Suggestion), []artifactChange{change}}}
	}
	return r
}

// newRegion counts columns from 1. The region of a whole file is zero.
func newRegion(r validator.Range) region {
	if r.Start.Line == 0 {
		return region{}
	}
	return region{r.Start.Line, r.Start.Column + 1, r.End.Line, r.End.Column + 1}
}

var (
	escapeBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	escapeBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

// newMessage keeps a document's words from being read as a placeholder, {0}, or as a link, [a](b).
func newMessage(plain string) text {
	message := escapeBraces.Replace(wording.Printable(plain))
	if strings.Contains(message, "](") {
		message = escapeBrackets.Replace(message)
	}
	return text{message}
}
