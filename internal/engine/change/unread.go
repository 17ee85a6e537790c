package change

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// maxSearched is the size of the largest unreadable file that is searched for a name.
const maxSearched = 4 * source.MaxSize

// checkUnread fails if a swept file that was not read may have a link that the plan
// would break: one to a changed path, or any link if the file itself moves.
func (p *Plan) checkUnread(ctx context.Context, swept []tree.Swept, read []tree.Entry, changed []string) error {
	wasRead := map[string]bool{}
	for _, file := range read {
		wasRead[file.Real] = true
	}
	for _, file := range swept {
		if wasRead[file.Real] {
			continue
		}
		cause := file.Err
		if cause == nil {
			_, cause = p.now.Markdown(ctx, file.Entry, tree.Guarded)
		}
		if p.hasText(file, cause) && p.mayHaveLink(file, changed) {
			const format = "%s may have a link that needs an edit, but cannot be read (mend it, or ignore it): %w"
			return fmt.Errorf(format, file.Path, cause)
		}
	}
	return nil
}

// hasText reports whether a file that could not be read may still hold text that a plan
// should edit. A secret, a pipe, and a symlink that leads to no file of the tree do not.
func (p *Plan) hasText(file tree.Swept, cause error) bool {
	_, isSecret := errors.AsType[*tree.SecretError](cause)
	if file.Err != nil {
		return errors.Is(cause, fs.ErrPermission) || p.now.Tree().IsFolder(file.Path)
	}
	return cause != nil && !isSecret && file.Type.IsRegular()
}

// mayHaveLink searches a file's bytes, whatever their encoding. It is true if in doubt.
func (p *Plan) mayHaveLink(file tree.Swept, changed []string) bool {
	opened, err := p.now.Tree().OpenUnguarded(file.Entry)
	if err != nil {
		return true
	}
	defer func() { _ = opened.Close() }()
	raw, err := io.ReadAll(io.LimitReader(opened, maxSearched))
	if err != nil || len(raw) == maxSearched {
		return true
	}
	raw = slices.DeleteFunc(raw, func(c byte) bool { return c == 0 }) // This makes ASCII of UTF-16 and UTF-32.
	if path.Dir(p.Moves.After(file.Real)) != path.Dir(file.Real) && hasLinkSyntax(raw) {
		return true
	}
	words := firstWords(changed)
	for word := range bytes.FieldsFuncSeq(raw, endsWord) {
		if words[string(bytes.ToLower(word))] {
			return true
		}
	}
	return words[""]
}

func hasLinkSyntax(text []byte) bool {
	marks := []string{"](", "]:", "[[", "href=", "src="}
	return slices.ContainsFunc(marks, func(mark string) bool { return bytes.Contains(text, []byte(mark)) })
}

// firstWords returns, in lower case, the words that start the names by which links call
// some paths. Only ASCII is the same in every spelling, so a name that starts with
// anything else gives "".
func firstWords(paths []string) map[string]bool {
	words := map[string]bool{}
	for _, name := range paths {
		names := []string{path.Base(name)}
		if source.IsFolderPage(strings.TrimLeft(names[0], "_")) && path.Dir(name) != "." {
			names = append(names, path.Base(path.Dir(name)))
		}
		for _, name := range names {
			name = strings.TrimLeft(name, "._") + "."
			words[strings.ToLower(name[:strings.IndexFunc(name, endsWord)])] = true
		}
	}
	return words
}

func endsWord(c rune) bool { return c >= utf8.RuneSelf || !unicode.IsLetter(c) && !unicode.IsDigit(c) }
