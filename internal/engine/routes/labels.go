package routes

import (
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/flavor"
	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// FindLabel returns the file that defines a label, if a page is on a site whose links can
// name labels. The error is fs.ErrNotExist if no file does.
func (f *Finder) FindLabel(ctx context.Context, from, label string) (flavor.Landing, error) {
	s := f.markedSiteOf(from)
	if s == nil || !s.generator.traits.has(labelled) {
		return flavor.Landing{}, fs.ErrNotExist
	}
	return search{Site: s, from: from, written: label}.byLabel(ctx)
}

func (q search) byLabel(ctx context.Context) (flavor.Landing, error) {
	labels, err := q.labels.Get(func() (map[string][]string, error) { return q.indexLabels(ctx) })
	if err != nil {
		return flavor.Landing{}, err
	}
	var candidates []candidate
	files := labels[strings.ToLower(q.written)]
	for _, name := range files[:min(len(files), maxCandidates+1)] {
		candidates = append(candidates, candidate{name: name})
	}
	c, ok, err := q.choose(q.from, candidates, byDistance)
	if !ok && err == nil {
		err = fs.ErrNotExist
	}
	return q.land(c, flavor.ByLabel, err)
}

// indexLabels returns the files that define each label.
func (s *Site) indexLabels(ctx context.Context) (map[string][]string, error) {
	names, err := s.list(ctx)
	if err != nil {
		return nil, err
	}
	found := make([][]string, len(names))
	err = parallel.Each(ctx, len(names), func(i int) error {
		if source.IsMarkdown(names[i]) || path.Ext(names[i]) == ".rst" {
			if file, _, err := s.files.BorrowUnguarded(names[i]); err == nil {
				found[i] = labelsIn(file)
			}
		}
		return nil
	})
	labels := map[string][]string{}
	for i, name := range names {
		for _, label := range found[i] {
			labels[label] = append(labels[label], name)
		}
	}
	return labels, err
}

// labelsIn returns a file's labels in lower case: MyST's "(label)=", and the ".. _label:"
// of reStructuredText, which a project may mix with it.
func labelsIn(file *tree.File) (labels []string) {
	if !strings.Contains(file.Text, ")=") && !strings.Contains(file.Text, ".. _") {
		return nil
	}
	for line := range strings.Lines(file.Text) {
		line = strings.TrimSpace(line)
		label := scan.Label(line)
		if rest, ok := strings.CutPrefix(line, ".. _"); ok && strings.HasSuffix(rest, ":") {
			label = strings.TrimSuffix(rest, ":")
		}
		if label != "" {
			labels = append(labels, strings.Clone(strings.ToLower(label)))
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}
