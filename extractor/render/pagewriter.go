package render

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// pageWriter gives the links of one page their URLs, and notes what they need.
type pageWriter struct {
	*Publisher
	note *note
	// firstPass is nil in the first expansion, whose URLs do not matter.
	firstPass            *firstPass
	attachments, anchors []string
}

func (w *pageWriter) write(ctx context.Context) (Page, error) {
	r := *w.firstPass.renderer // Another goroutine may be writing the same page.
	r.page = w
	var out Output
	in, err := r.expandPage(ctx, w.firstPass.own, &out)
	if err != nil {
		return Page{}, err
	}
	if w.request.KeepFrontMatter {
		out.Text = w.note.doc.Index.FrontMatter.Of(w.note.doc.Text) + out.Text
	}
	if saved := w.noteAt(w.note.path); saved != nil {
		linked, err := w.firstPassOfLinked(ctx, saved)
		if err != nil {
			return Page{}, err
		}
		for at, id := range linked.ids {
			if w.cited[at] {
				w.anchors = append(w.anchors, id)
			}
		}
	}
	return Page{
		Path:        w.note.path,
		Name:        w.note.name,
		Text:        out.Text,
		Headings:    slices.Clone(w.firstPass.headings),
		Anchors:     sortedSet(append(w.anchors, in.writtenIDs...)),
		Backlinks:   slices.Clone(w.note.backlinks),
		Attachments: sortedSet(w.attachments),
		Findings:    distinctFindings(slices.Concat(w.note.findings, out.Findings)),
	}, nil
}

// url returns the destination of a link to a file that is not withheld.
func (w *pageWriter) url(ctx context.Context, to Destination, verdict *resolve.Verdict) (_ string, err error) {
	if w.firstPass == nil {
		return to.URL(), nil
	}
	// The link names this file, though its anchor may lie in one that this one includes.
	file, _ := w.engine.FileOf(verdict.Landing.Entry)
	name, target := file.Path, w.notes[file.Real]
	if file.Real == w.note.doc.Path {
		target = w.note
	}
	// A page that embeds a part of a file, such as one function, does not publish the rest.
	if embedsPart := to.Link.Embed && to.Target.AnchorType != ""; target == nil && !embedsPart {
		err = w.attach(name)
	} else if target != nil {
		name = target.name
		to.Fragment, err = w.fragmentOn(ctx, target, to, verdict.Target)
	}
	if err != nil {
		return "", err
	}
	if target == w.note && to.Link.Path == "" {
		to.Path = ""
	} else if to.Path != "" {
		to.Path = tree.Relative(path.Dir(w.note.name), name)
	}
	if w.request.LinkURL != nil {
		return w.request.LinkURL(w.note.path, to)
	}
	return cmp.Or(to.URL(), "#"), nil
}

// fragmentOn returns the fragment by which a link reaches its target on the page of a note.
func (w *pageWriter) fragmentOn(ctx context.Context, n *note, to Destination, target resolve.Target) (string, error) {
	if target.Type != resolve.Header {
		return to.Fragment, nil
	}
	linked := w.firstPass
	if n != w.note {
		var err error
		if linked, err = w.firstPassOfLinked(ctx, n); err != nil {
			return "", err
		}
	}
	id, isHeading := linked.ids[placeOf(target)]
	if !isHeading {
		return to.Fragment, nil
	}
	if n == w.note && !to.Link.Embed {
		w.anchors = append(w.anchors, id)
	}
	return id, nil
}

// attach lists a file among the attachments, if it is a regular file and is not withheld.
func (w *pageWriter) attach(name string) error {
	if entry, err := w.engine.Tree().Stat(name); err == nil && entry.Type.IsRegular() && w.whyWithheld(name) == "" {
		if source, taken := w.pathByName[name]; taken {
			return fmt.Errorf("the page of %s would replace the attachment %s", source, name)
		}
		w.attachments = append(w.attachments, name)
	}
	return nil
}
