package validator

import (
	"cmp"
	"io"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/wire"
	"github.com/mdpluck/mdpluck/parser"
)

type linkJSON struct {
	SourceFile string          `json:"sourceFile"`
	Line       int             `json:"line"`
	Column     int             `json:"column"`
	LinkType   parser.LinkKind `json:"linkType"`
	Scope      string          `json:"scope"`
	AnchorType *string         `json:"anchorType"`
	Text       string          `json:"text"`
	FullMatch  string          `json:"fullMatch"`
	Target     struct {
		Path struct {
			Raw      string  `json:"raw"`
			Relative *string `json:"relative"`
			Absolute *string `json:"absolute"`
		} `json:"path"`
		Anchor *string `json:"anchor"`
	} `json:"target"`
	Marker     *markerJSON `json:"extractionMarker"`
	Validation struct {
		Status         Status          `json:"status"`
		Code           Code            `json:"code,omitempty"`
		Error          string          `json:"error,omitempty"`
		Warning        string          `json:"warning,omitempty"`
		Suggestion     string          `json:"suggestion,omitempty"`
		PathConversion *conversionJSON `json:"pathConversion,omitempty"`
	} `json:"validation"`
}

type markerJSON struct {
	FullMatch string `json:"fullMatch"`
	InnerText string `json:"innerText"`
}

type conversionJSON struct {
	Original    string `json:"original"`
	Recommended string `json:"recommended"`
}

// MarshalJSON gives the form that the CLI prints.
func (l Link) MarshalJSON() ([]byte, error) {
	out := linkJSON{
		SourceFile: l.SourceFile, Line: l.Line, Column: l.Column, LinkType: l.Kind, Scope: "cross-document",
		AnchorType: wire.OrNull(string(l.writtenAnchorType())), Text: l.Text, FullMatch: l.Raw,
	}
	if l.SameFile {
		out.Scope = "internal"
	}
	out.Target.Path.Raw = scan.SplitDestination(l.written, scan.LinkKindOf(l.Kind)).Path
	out.Target.Path.Relative = wire.OrNull(cmp.Or(l.page, l.Target.Path))
	out.Target.Path.Absolute = wire.OrNull(cmp.Or(l.absPage, l.Target.AbsPath))
	out.Target.Anchor = wire.OrNull(l.Fragment)
	if comments := l.Comments(); len(comments) > 0 {
		out.Marker = &markerJSON{comments[0].Raw, comments[0].Text}
	}

	verdict := &out.Validation
	verdict.Status = l.Status
	verdict.Code = l.Code
	verdict.Suggestion = l.Suggestion
	if l.Status == StatusError {
		verdict.Error = l.Message
	} else {
		verdict.Warning = l.Message
	}
	if l.RecommendedPath != "" {
		verdict.PathConversion = &conversionJSON{out.Target.Path.Raw, l.RecommendedPath}
	}
	return wire.Marshal(out)
}

// writtenAnchorType returns the type of the target. For a broken link it goes by
// the spelling of the fragment.
func (l Link) writtenAnchorType() AnchorType {
	isBroken := l.Status == StatusError || l.Code == CodeAnchorNotFound || l.Target.Path == ""
	if l.Target.StartLine > 0 || l.Fragment == "" || !isBroken {
		return l.Target.AnchorType
	}
	return AnchorType(resolve.WrittenType(l.Fragment))
}

// WriteJSON writes the report as indented JSON and a newline. It encodes one
// link at a time, and so needs far less memory than package json would.
func (r *Report) WriteJSON(out io.Writer) error {
	w := wire.NewWriter(out)
	w.Object(func() {
		wire.Member(w, "summary", r.Summary)
		wire.List(w, "links", r.Links)
		wire.List(w, "files", r.Files)
		wire.List(w, "unchecked", r.Unchecked)
		if r.Sites != nil {
			wire.List(w, "sites", r.Sites)
		}
		if r.OldFaults > 0 {
			wire.Member(w, "oldFaults", r.OldFaults)
		}
	})
	return w.Close()
}
