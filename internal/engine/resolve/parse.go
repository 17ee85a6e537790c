package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/mdpluck/mdpluck/cache"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
	"github.com/mdpluck/mdpluck/parser"
)

var errNoDocument = errors.New("the cache returned no document, or one for another text or flavor")

// parseAs makes one reading of a document that nothing else holds yet.
func (s *Snapshot) parseAs(ctx context.Context, doc *Document, key documentKey, site *site.Site) (err error) {
	if doc.Parsed, err = s.parseOnce(ctx, doc.File, s.place(doc, key, site)); err != nil {
		return err
	}
	doc.Index = scan.Of(doc.Parsed)
	doc.Index = s.withMentions(doc)
	return nil
}

// lend is like parseAs off a site, but the document holds only until use returns.
func (s *Snapshot) lend(doc *Document, at string, use func() error) error {
	doc.Index = new(scan.Index)
	return doc.Index.Lend(doc.Text, s.place(doc, documentKey{at: at}, nil), func() error {
		doc.Index = s.withMentions(doc)
		return use()
	})
}

// place says where a document stands, and returns how it is read there.
func (s *Snapshot) place(doc *Document, key documentKey, site *site.Site) scan.Dialect {
	doc.At, doc.Site, doc.Host, doc.page = key.at, site, key.host, new(pageFacts)
	dialect := scan.Dialect{Syntax: doc.Profile.Syntax}
	if site != nil {
		doc.Profile, dialect = &site.Profile, site.Dialect(doc.File)
	}
	if doc.FallsBack() { // A "#tag" is no heading there.
		dialect.Syntax = dialect.Syntax&^scan.TightHeadings | offSiteProfile(doc.Flavor).Syntax
	}
	if site == nil && strings.EqualFold(path.Ext(doc.Path), ".mdx") {
		dialect.Syntax |= scan.MDX
	}
	if s.config.CitePaths {
		dialect.Syntax |= scan.PathSpans
	}
	if key.imports {
		dialect.Syntax |= scan.Imports
	}
	return dialect
}

// parse fills an empty document, since package parser knows only flavours.
func (s *Snapshot) parse(text string, dialect scan.Dialect) (parser.ParsedDocument, error) {
	doc, err := parser.ParseString("", s.config.Flavor)
	if err != nil {
		return nil, err
	}
	return doc, scan.Of(doc).Scan(text, dialect)
}

// parseOnce asks the cache, and keeps its answer with the file.
func (s *Snapshot) parseOnce(ctx context.Context, file *tree.File, dialect scan.Dialect) (parser.ParsedDocument, error) {
	return memo.Fact(&file.Facts, dialect, func() (parser.ParsedDocument, error) {
		f, keyed := s.config.Flavor, file.Text
		if dialect != (scan.Dialect{Syntax: ProfileOf(f).Syntax}) {
			keyed = fmt.Sprintf("%x %v", source.Hash(file.Text), dialect)
		}
		doc, err := s.config.Cache.Load(ctx, cache.NewKey(keyed, f), func() (parser.ParsedDocument, error) { return s.parse(file.Text, dialect) })
		if err != nil {
			return nil, cmp.Or(ctx.Err(), err)
		}
		if index := scan.Of(doc); index == nil || index.Dialect != dialect || index.Text != file.Text {
			return nil, errNoDocument
		}
		return doc, nil
	})
}
