package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

var errNoDocument = errors.New("the cache returned no document, or one for another text or flavor")

func (s *Snapshot) parse(ctx context.Context, file *tree.File, key documentKey) (*Document, error) {
	doc, dialect := s.place(file, key)
	parsed, err := s.parseOnce(ctx, file, dialect)
	if err != nil {
		return nil, err
	}
	doc.Parsed = parsed
	doc.Index = scan.Of(parsed)
	if doc.Index, err = s.withMentions(ctx, doc); err != nil {
		return nil, err
	}
	return doc, nil
}

// parseBriefly is like parse, but goes round the cache, and the document is valid
// only until use returns.
func (s *Snapshot) parseBriefly(
	ctx context.Context, file *tree.File, key documentKey, use func(*Document) error,
) error {
	doc, dialect := s.place(file, key)
	doc.Index = new(scan.Index)
	return doc.Index.Lend(file.Text, dialect, func() (err error) {
		if doc.Index, err = s.withMentions(ctx, doc); err != nil {
			return err
		}
		return use(doc)
	})
}

// isBorrowed reports whether a Markdown document comes from parseBriefly.
func (d *Document) isBorrowed() bool { return d.Parsed == nil }

// place returns a document that is yet to be parsed, and the dialect to parse it in.
func (s *Snapshot) place(file *tree.File, key documentKey) (*Document, scan.Dialect) {
	doc := s.unparsed(file)
	doc.At = key.at
	doc.Site, doc.Host = key.site, key.host
	doc.page = new(pageFacts)
	doc.mayBeGuessed = flavors[doc.Flavor].findsAllSites && (doc.Site == nil || doc.Site.Fault != nil)

	offSite := doc.Profile.Syntax
	dialect := scan.Dialect{Syntax: offSite}
	if doc.Site != nil {
		doc.Profile = &doc.Site.Profile
		dialect = doc.Site.Dialect(file)
	} else if strings.EqualFold(path.Ext(doc.Path), ".mdx") {
		dialect.Syntax |= scan.MDX
	}
	if doc.FallsBack() {
		dialect.Syntax |= offSite
		dialect.Syntax &^= scan.TightHeadings // Off the site, "#word" is a tag and no heading.
	}
	if s.config.CitePaths {
		dialect.Syntax |= scan.PathSpans
	}
	if source.IsCursorRule(doc.Path) || editorFolderOf(doc) != "" {
		dialect.Syntax |= scan.EditorLinks
	}
	if key.imports {
		dialect.Syntax |= scan.Imports
	}
	return doc, dialect
}

// parseOnce asks the cache, and keeps its answer with the file.
func (s *Snapshot) parseOnce(
	ctx context.Context, file *tree.File, dialect scan.Dialect,
) (parser.ParsedDocument, error) {
	return memo.Fact(&file.Facts, dialect, func() (parser.ParsedDocument, error) {
		doc, err := s.config.Cache.Load(ctx, s.cacheKey(file.Text, dialect), func() (parser.ParsedDocument, error) {
			// Package parser knows flavours and no dialects, so fill an empty document.
			doc, err := parser.ParseString("", s.config.Flavor)
			if err != nil {
				return nil, err
			}
			return doc, scan.Of(doc).Scan(file.Text, dialect)
		})
		if err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		if index := scan.Of(doc); index == nil || index.Dialect != dialect || index.Text != file.Text {
			return nil, errNoDocument
		}
		return doc, nil
	})
}

// cacheKey is the key that a caller would make for the text, unless the dialect is
// not the flavour's own.
func (s *Snapshot) cacheKey(text string, dialect scan.Dialect) cache.Key {
	if dialect != (scan.Dialect{Syntax: ProfileOf(s.config.Flavor).Syntax}) {
		text = fmt.Sprintf("%x %v", source.Hash(text), dialect)
	}
	return cache.NewKey(text, s.config.Flavor)
}
