// Package mdpluck takes exactly the parts of a Markdown tree that a reader
// needs, byte for byte, and stores each part once.
//
// This package holds only the overview. There are three ways to choose text,
// and each gives spans of source files:
//
//   - by the links that a document cites, which is the main job:
//     [github.com/mdpluck/mdpluck/extractor]
//   - by a boolean tag query: [github.com/mdpluck/mdpluck/extractor/compile]
//   - by a question: [github.com/mdpluck/mdpluck/extractor/locate]
//
// To turn an extraction into Markdown or XML within a token budget, use
// [github.com/mdpluck/mdpluck/extractor/render]. To check, repair and move links, use
// [github.com/mdpluck/mdpluck/validator]. To choose which links are taken, write
// a [github.com/mdpluck/mdpluck/strategy.Strategy]. To keep quoted code equal to
// its source, use [github.com/mdpluck/mdpluck/extractor/quote]. To render pages with
// your own goldmark, use [github.com/mdpluck/mdpluck/extractor/goldmarkext]. To cut files for a
// search index, use [github.com/mdpluck/mdpluck/extractor/chunk]. Below those lie
// [github.com/mdpluck/mdpluck/cache] and [github.com/mdpluck/mdpluck/parser].
//
// Every package reads through an [io/fs.FS] and opens nothing outside it. Paths
// are from the root of that file system, and use "/". None prints or exits. Only
// [github.com/mdpluck/mdpluck/extractor/workspace], which opens a folder on disk
// as the CLI does, writes files or reads the environment.
package mdpluck
