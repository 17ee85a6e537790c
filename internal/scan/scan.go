package scan

import (
	"bytes"
	"fmt"
	"slices"
	"sync"

	"github.com/yuin/goldmark/parser"

	"github.com/mdpluck/mdpluck/internal/source"
)

// The limits keep time and memory in proportion to the input. Go cannot
// recover from running out of memory or stack, so input is refused first.
const (
	maxDepth  = 64
	maxLines  = 8_000_000
	maxBlocks = 2_000_000
	maxLinks  = 500_000   // and as many anchors
	maxMarks  = 2_000_000 // of each kind: tags, comments, references, open brackets

	// Work is counted in bytes looked at more than once.
	baseWork    = 32 << 20
	workPerByte = 32
)

var (
	errDepth  = fmt.Errorf("%w of %d levels of nesting", source.ErrLimit, maxDepth)
	errLines  = fmt.Errorf("%w of %d lines", source.ErrLimit, maxLines)
	errBlocks = fmt.Errorf("%w of %d blocks", source.ErrLimit, maxBlocks)
	errLinks  = fmt.Errorf("%w of %d links or anchors", source.ErrLimit, maxLinks)
	errMarks  = fmt.Errorf("%w of %d tags, comments, references or brackets", source.ErrLimit, maxMarks)
	errWork   = fmt.Errorf("%w on parsing work: too much unclosed or deeply nested markup", source.ErrLimit)
)

// scanner is the state of one Scan.
type scanner struct {
	*Index
	// buf is a working copy of Text with the same offsets, plain line feeds,
	// and spaces in place of what the inline pass must not see.
	buf     []byte
	context parser.Context
	work    int   // what is left of the budget
	err     error // the first limit that was passed; it ends the scan

	blockState
	inlineState
	siteState
	commentSearch Span             // from where "-->" was last looked for, to where it is
	labels        map[labelKey]int // to the index in Definitions of the one that counts
}

// siteState is for the syntax of site generators.
type siteState struct {
	partials   map[string]Span // from the name of an imported partial to its path
	boxes      []openBox
	linkedRefs map[int]bool      // the start of each ref shortcode or link tag that is a link's destination
	tabSets    int               // how many sets of tabs have begun
	lastTabs   map[int32]lastTab // by the index of the parent block; see also addSlashTab

	hasIncludeTag bool // of Liquid
	components    componentState
}

// scratch is reused from scan to scan. The large lists grow here and are copied
// out at their final size, since fresh memory is much of a short run's time.
type scratch struct {
	scanner  scanner
	lines    source.Lines
	buf      []byte
	blocks   []Block
	links    []Link
	anchors  []Anchor
	headings []Span
	parts    []plainPart
}

// largestReused is the size of the largest text whose scratch is reused. For a larger one,
// copying the lists would double the peak of memory, and the pool would then hold on to it.
const largestReused = 1 << 20

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Scan fills x with the index of text, which must be UTF-8 without a byte order mark.
// x must not be shared yet.
func (x *Index) Scan(text string, dialect Dialect) error {
	return x.Lend(text, dialect, func() error {
		if len(text) <= largestReused {
			x.Lines = x.Lines.Clone()
			x.Blocks = copyOut(x.Blocks)
			x.Links = copyOut(x.Links)
			x.Anchors = copyOut(x.Anchors)
		}
		return nil
	})
}

// Lend is like Scan, but x is valid only until use returns, when its lists are reused.
func (x *Index) Lend(text string, dialect Dialect, use func() error) error {
	used := scratches.Get().(*scratch)
	if err := x.scan(text, dialect, used, false); err != nil {
		return err
	}
	if len(text) <= largestReused {
		defer scratches.Put(used)
	}
	return use()
}

func (x *Index) scan(text string, dialect Dialect, used *scratch, keepsExternal bool) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the Markdown parser failed: %v", fault)
		}
	}()
	*x = Index{Contents: Contents{Text: text, Dialect: dialect, Lines: used.lines.Reuse(text)}}
	if text == "" {
		return nil
	}
	if x.Lines.Count() > maxLines {
		return errLines
	}
	x.FrontMatter = x.Syntax.FrontMatter(text)
	s := &used.scanner
	*s = scanner{
		Index:   x,
		buf:     workingCopy(used.buf, text, x.FrontMatter.End),
		context: parser.NewContext(),
		work:    baseWork + workPerByte*len(text),
	}
	s.keepsExternal = keepsExternal
	s.Blocks = used.blocks[:0]
	s.Links = used.links[:0]
	s.Anchors = used.anchors[:0]
	s.headings = used.headings[:0]
	s.plain.parts = used.parts
	s.scanFrontMatterLinks()
	s.scanPageLinks()
	s.hideShortcodes()
	s.hideLiquid()
	s.hideKramdownComments()
	s.hideSectionMarkers()
	s.scanBlocks()
	s.scanInlines()
	s.scanIncludes()
	s.mentionQuotes()
	s.scanLabels()
	if s.err == nil {
		s.placeAnchors()
	}
	if s.err != nil {
		return s.err
	}
	slices.SortFunc(s.NearMisses, func(a, b Link) int { return a.Start - b.Start })
	*used = scratch{
		lines: x.Lines.Spare(), buf: s.buf, blocks: s.Blocks, links: s.Links, anchors: s.Anchors,
		headings: s.headings, parts: s.plain.parts,
	}
	return nil
}

// copyOut copies items. Unlike slices.Clone, it returns nil for an empty list, which so
// cannot keep the scratch alive.
func copyOut[T any](items []T) []T { return append([]T(nil), items...) }

// push is append, but doubles a full list. append's smaller steps leave four times the garbage.
func push[T any](items []T, item T) []T {
	if len(items) == cap(items) {
		items = slices.Grow(items, len(items))
	}
	return append(items, item)
}

// workingCopy blanks the front matter and removes carriage returns, which
// goldmark does not treat as line endings everywhere.
func workingCopy(buf []byte, text string, bodyStart int) []byte {
	if cap(buf) <= len(text) {
		buf = make([]byte, 0, max(len(text)+1, min(2*cap(buf), largestReused)))
	}
	buf = append(buf[:0], text...)
	for at := 0; ; {
		n := bytes.IndexByte(buf[at:], '\r')
		if n < 0 {
			break
		}
		at += n
		if at+1 < len(buf) && buf[at+1] == '\n' {
			buf[at] = ' '
		} else {
			buf[at] = '\n'
		}
	}
	if bodyStart > 0 {
		blank(buf[:bodyStart])
		buf[bodyStart-1] = '\n'
	}
	return append(buf, '\n')
}

func blank(part []byte) {
	for i := range part {
		part[i] = ' '
	}
}

// fail refuses the document, naming the line of the first fault.
func (s *scanner) fail(offset int, cause error) {
	if s.err == nil {
		s.err = fmt.Errorf("line %d: %w", s.Lines.Number(offset), cause)
	}
}

// spend charges work done at offset against the budget.
func (s *scanner) spend(offset, work int) {
	s.work -= work
	if s.work < 0 {
		s.fail(offset, errWork)
	}
}

// lineEnd returns the offset of the line feed that ends the line of offset.
func (s *scanner) lineEnd(offset int) int {
	if offset < len(s.buf) && s.buf[offset] == '\n' { // Empty lines are common, and need no search.
		return offset
	}
	return offset + bytes.IndexByte(s.buf[offset:], '\n')
}

func (s *scanner) trim(start, end int) Span {
	return source.Trim(s.buf, Span{Start: start, End: end})
}

func (s *scanner) hasPrefix(at, end int, prefix string) bool {
	return end-at >= len(prefix) && string(s.buf[at:at+len(prefix)]) == prefix
}

// skipSpace returns the first offset from at that is not white space.
func (s *scanner) skipSpace(at, end int) int {
	for at < end && source.IsSpace(s.buf[at]) {
		at++
	}
	return at
}

// repeatEnd returns where the byte at offset at stops repeating.
func (s *scanner) repeatEnd(at, end int) int {
	for c := s.buf[at]; at < end && s.buf[at] == c; {
		at++
	}
	return at
}
