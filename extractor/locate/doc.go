// Package locate finds the passages of text files, prose or code, that matter
// to a question or a conversation.
//
// [Offline] ranks passages by the words that they share with the question, and
// needs no set-up. [New] asks a language model for line numbers; the subpackage
// openai is a client for one. Either way each [Passage] is a span of the real
// file: a model never supplies text.
//
// [ReadFiles] turns files, folders and globs into the files of a [Request].
package locate
