// Package extractor takes exactly the sections, blocks and lines that a
// Markdown document cites, byte for byte, and stores each piece once.
//
//	ex, err := extractor.New(os.DirFS("docs"))
//	res, err := ex.Extract(ctx, extractor.Request{Path: "plan.md"})
//	for _, entry := range res.ContentIndex { fmt.Println(entry.Content) }
//
// For each link in turn, the validator finds its target, the strategies decide
// whether to take it or parts of it, and those spans join the [Result]. A broken
// link is data in the result and never stops the others; an error means that the
// call itself failed. The same input always gives the same result.
//
// Package render turns a result into Markdown or XML, and fits it to a token
// budget.
package extractor
