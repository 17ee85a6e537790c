package resolve

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mdpluck/mdpluck/internal/parallel"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// skimRoles are the roles that a check reports on.
const skimRoles = Followable | NearMisses

// Skim is like Collect for a caller who wants only counts and findings. It checks
// each file as soon as that is read, and keeps just a tally and a summary of it. On
// a frugal snapshot the file's text is then freed.
//
// A file that includes or imports others, or is included or imported, cannot be
// judged alone. It has groups in the collection, as with Collect.
func (s *Snapshot) Skim(ctx context.Context, swept []tree.Swept, options ReadOptions) (*Collection, error) {
	k := newSkimmer(ctx, s, swept)
	findings, err := s.readEach(ctx, swept, options, func(i int, access tree.Access) (source.Encoding, error) {
		return k.read(ctx, &k.files[i], access)
	})
	if err == nil {
		err = k.verify(ctx)
	}
	if err != nil {
		return nil, err
	}
	whole, err := k.wholeFiles(ctx)
	if err != nil {
		return nil, err
	}
	collection, err := s.collect(ctx, whole, findings, skimRoles)
	if err != nil {
		return nil, err
	}
	for i := range k.files {
		if file := &k.files[i]; file.tally != nil {
			collection.Tallies = append(collection.Tallies, file.tally)
			collection.Read = append(collection.Read, file.Entry)
		}
	}
	return collection, nil
}

type skimmer struct {
	*Snapshot
	files []skimmedFile
	// candidates has, by path, the files that may turn out to stand alone.
	candidates map[string]*skimmedFile
}

// skimmedFile is one swept file. If it could be read, it has a tally or a document.
type skimmedFile struct {
	tree.Entry
	key      documentKey
	encoding source.Encoding
	tally    *Tally
	doc      *Document
	err      error // from judging its links, and so the end of the whole call

	assumptions
}

func newSkimmer(ctx context.Context, s *Snapshot, swept []tree.Swept) *skimmer {
	k := &skimmer{
		Snapshot:   s,
		files:      make([]skimmedFile, len(swept)),
		candidates: make(map[string]*skimmedFile, len(swept)),
	}
	for i, found := range swept {
		file := &k.files[i]
		file.Entry = found.Entry
		// A caller's anchor rule or finder is handed whole documents, and may keep them.
		isShown := s.config.Match != nil || len(s.config.Finders) > 0
		isPlain := found.Err == nil && found.Path == found.Real && found.IsMarkdown() && !isShown
		if isPlain && !s.isAgentFile(found.Entry) {
			file.candidates = k.candidates
			k.candidates[found.Path] = file
		}
	}
	_ = parallel.Each(ctx, len(k.files), func(i int) error { // Skim sees the end of ctx.
		if file := &k.files[i]; file.candidates != nil {
			file.key = s.keyOf(file.Entry, false) // It finds and reads the sites.
		}
		return nil
	})
	return k
}

// read gives a file its tally if it stands alone, and else its document.
func (k *skimmer) read(ctx context.Context, file *skimmedFile, access tree.Access) (source.Encoding, error) {
	if k.candidates[file.Path] == file {
		// For Markdown, the guard goes by the name alone.
		if err := k.Snapshot.files.GuardName(file.Entry, k.configured(access)); err != nil {
			return "", err
		}
		encoding, err := k.check(ctx, file)
		if err != nil || file.tally != nil {
			return encoding, err
		}
	}
	doc, err := k.Markdown(ctx, file.Entry, access)
	if err != nil {
		return "", err
	}
	file.doc = doc
	return doc.Encoding, nil
}

// check gives a file a new tally, unless it includes other files.
func (k *skimmer) check(ctx context.Context, file *skimmedFile) (source.Encoding, error) {
	file.tally = nil
	err := k.borrow(ctx, file.key, func(doc *Document) error {
		file.encoding = doc.Encoding
		known, _ := k.summaries.Get(doc.Path, func() (*summary, error) { return summarize(doc), nil })
		if known == nil {
			return nil
		}
		file.own = doc
		defer func() { file.own = nil }()
		file.tally = new(Tally)
		c := Citation{File: file.Path, From: doc}
		file.err = k.EachLink(ctx, doc.All(), skimRoles, func(link *Link) error {
			verdict, err := k.judgeAssuming(ctx, doc, link, &file.assumptions)
			c.Link = *link
			c.Verdict = k.weigh(doc, link, verdict)
			file.tally.Count(&c)
			return err
		})
		file.tally.detach()
		return nil
	})
	return file.encoding, err
}

// borrow shows use a document, which is valid only during the call.
func (s *Snapshot) borrow(ctx context.Context, key documentKey, use func(*Document) error) error {
	file, kept, err := s.files.BorrowUnguarded(key.real)
	if err != nil {
		return err
	}
	if !kept {
		return s.parseBriefly(ctx, file, key, use)
	}
	doc, err := s.document(ctx, tree.Entry{Path: key.at, Real: key.real}, tree.Unguarded, key)
	if err != nil {
		return err
	}
	return use(doc)
}

// verify looks up what was assumed, and checks a file again if one of its assumptions
// turned out to be wrong.
func (k *skimmer) verify(ctx context.Context) error {
	if err := k.answerAssumptions(ctx); err != nil {
		return err
	}
	return parallel.Each(ctx, len(k.files), func(i int) error {
		file := &k.files[i]
		if file.err == nil && file.wereWrong(ctx, k.Snapshot) {
			file.answered = true
			if _, err := k.check(ctx, file); err != nil {
				return fmt.Errorf("%s: %w", file.Path, err)
			}
		}
		return file.err
	})
}

// wholeFiles returns the files that do not stand alone, and drops their tallies.
func (k *skimmer) wholeFiles(ctx context.Context) ([]*Group, error) {
	var whole []*Group
	for i := range k.files {
		if file := &k.files[i]; file.doc != nil {
			whole = append(whole, &Group{Segment: file.doc.All(), File: file.Path})
		}
	}
	whole = k.withImports(ctx, whole)
	parts := make([][]Segment, len(whole))
	err := parallel.Each(ctx, len(whole), func(i int) (err error) {
		parts[i], err = k.partsOf(ctx, whole[i].Doc)
		return err
	})
	if err != nil {
		return nil, err
	}
	imported, included := map[string]bool{}, map[string]bool{}
	for i, g := range whole {
		imported[g.Doc.Path] = true
		for _, part := range parts[i] {
			included[part.Doc.Path] = true
		}
	}
	for i := range k.files {
		file := &k.files[i]
		switch {
		case file.tally == nil:
		case imported[file.Real]:
			file.tally = nil
		case included[file.Real] || k.isFaultyPart(ctx, file):
			doc, err := k.Markdown(ctx, file.Entry, tree.Unguarded)
			if err != nil {
				return nil, cmp.Or(ctx.Err(), fmt.Errorf("%s: %w", file.Path, err))
			}
			whole = append(whole, &Group{Segment: doc.All(), File: file.Path})
			file.tally = nil
		}
	}
	slices.SortFunc(whole, byFile)
	return whole, nil
}

// isFaultyPart reports whether a file has findings, and is published only as a part
// of other pages.
func (k *skimmer) isFaultyPart(ctx context.Context, file *skimmedFile) bool {
	if len(file.tally.AtLinks)+len(file.tally.AtNearMisses) == 0 || publishes(ctx, file.key.site, file.Path) {
		return false
	}
	parts, _ := k.hostedPartsOf(ctx, file.Entry) // collect sees the end of ctx.
	return len(parts) > 0
}
