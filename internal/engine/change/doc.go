// Package change keeps links citing what they cited while a tree changes.
//
// [Move] and [Rename] plan a change that is yet to be made. [Repair] mends links
// after one was made. A [Comparison] tells what became of a link's target between
// two states of a tree. [Complete] spells a new link by the same rules. None of them
// writes: each returns edits.
package change
