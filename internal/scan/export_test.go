package scan

import "github.com/yuin/goldmark/parser"

var withoutPlain = newBlockParser()

// ScanSlowly is Scan without the fast path for plain blocks. No other scan may run meanwhile.
func (x *Index) ScanSlowly(text string, dialect Dialect) error {
	defer func(usual func() parser.Parser) { blockParser = usual }(blockParser)
	blockParser = func() parser.Parser { return withoutPlain }
	return x.Scan(text, dialect)
}
