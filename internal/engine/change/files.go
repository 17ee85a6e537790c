package change

import (
	"cmp"
	"context"
	"encoding/hex"
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// pairing says which files moved between the two states.
type pairing struct {
	to   map[string]string // the present path, by the earlier one
	from map[string]string // the reverse
}

// version is what is needed to recognise a file of one state in the other.
type version struct {
	path    string
	bigrams bigrams
	// digest is the SHA-256 of a picture, or of a file that is not text.
	digest string
}

func (v version) isText() bool { return v.digest == "" || len(v.bigrams) > 0 }

func versionOf(s *resolve.Snapshot, name string) version {
	v := version{path: name}
	entry, err := s.Tree().Stat(name)
	if err != nil || entry.Real != name {
		return v
	}
	file, err := s.Tree().Read(entry, tree.Unguarded)
	if err == nil {
		if v.digest = pointedDigest(file.Text); v.digest != "" {
			return v
		}
		v.bigrams = bigramsOf(file.Text)
	}
	if err != nil || source.IsMedia(name) {
		v.digest, _ = s.Tree().Digest(entry)
	}
	return v
}

// pointedDigest returns the SHA-256 of the file that a pointer of Git LFS stands for, or ""
// for any other text.
func pointedDigest(text string) string {
	if !strings.HasPrefix(text, "version https://git-lfs.github.com/spec/") {
		return ""
	}
	_, rest, _ := strings.Cut(text, "\noid sha256:")
	digits, _, _ := source.CutLine(rest)
	digest, _ := hex.DecodeString(digits)
	return string(digest)
}

// fileNow returns where an earlier file or folder is now.
func (c *Comparison) fileNow(ctx context.Context, name string) (string, bool) {
	entry, err := c.now.Tree().Stat(name)
	if err == nil && (entry.Type.IsDir() || !c.isRewritten(name)) {
		return name, true
	}
	if c.then.Tree().IsFolder(name) {
		return c.folderNow(ctx, name)
	}
	p := c.pair(ctx, source.KindOf(name))
	if moved, ok := p.to[name]; ok {
		return moved, true
	}
	return name, err == nil && p.from[name] == ""
}

// fileThen returns where a present file was, if it is not new.
func (c *Comparison) fileThen(ctx context.Context, name string) (string, bool) {
	_, err := c.then.Tree().Stat(name)
	if err == nil && !c.isRewritten(name) {
		return name, true
	}
	p := c.pair(ctx, source.KindOf(name))
	if moved, ok := p.from[name]; ok {
		return moved, true
	}
	return name, err == nil && p.to[name] == ""
}

// folderNow follows a folder whose files all went to one other.
func (c *Comparison) folderNow(ctx context.Context, dir string) (found string, ok bool) {
	files, _ := c.then.Tree().Below(ctx, dir)
	for _, name := range files {
		moved, exists := c.fileNow(ctx, name)
		if place, whole := strings.CutSuffix(moved, name[len(dir):]); exists && whole {
			if found != "" && place != found {
				return "", false
			}
			found = place
		}
	}
	return found, found != ""
}

// isRewritten reports whether the text file at a path is so unlike the earlier one
// that it may be another.
func (c *Comparison) isRewritten(name string) bool {
	rewritten, _ := c.rewritten.Get(name, func() (bool, error) {
		if source.IsMedia(name) {
			return false, nil
		}
		before, errBefore := c.then.Tree().ReadUnguarded(name)
		after, errAfter := c.now.Tree().ReadUnguarded(name)
		if errBefore != nil || errAfter != nil || before.Text == after.Text {
			return false, nil
		}
		return similarity(bigramsOf(before.Text), bigramsOf(after.Text)) < minSimilarity, nil
	})
	return rewritten
}

// pair matches the files of one kind that are gone with those that have come.
func (c *Comparison) pair(ctx context.Context, kind string) pairing {
	p, _ := c.pairings.Get(kind, func() (pairing, error) {
		gone := c.onlyIn(ctx, c.then, c.now, kind)
		if len(gone) == 0 {
			return pairing{}, ctx.Err()
		}
		return bestPairs(candidates(gone, c.onlyIn(ctx, c.now, c.then, kind))), ctx.Err()
	})
	return p
}

// onlyIn returns the files of a kind that one state has, and the other has not.
func (c *Comparison) onlyIn(ctx context.Context, has, lacks *resolve.Snapshot, kind string) (versions []version) {
	swept, _ := has.Tree().Sweep(ctx, tree.Selection{
		Hidden:   true,
		NoIgnore: has == c.then, // All of that state is tracked.
		Wanted:   func(entry tree.Entry) bool { return source.KindOf(entry.Path) == kind },
	})
	for _, file := range swept {
		if _, err := lacks.Tree().Stat(file.Real); file.Err == nil && (err != nil || c.isRewritten(file.Real)) {
			versions = append(versions, versionOf(has, file.Real))
		}
	}
	return versions
}

type candidate struct {
	from, to string
	score    float64
}

// candidates returns the pairs of a gone and a new file that may be one file. It scores
// only the pairs that share a key, or an eighth of the old file's bigrams.
func candidates(gone, come []version) (found []candidate) {
	byBigram, byKey := map[uint64][]int{}, map[string][]int{}
	for i, v := range come {
		for _, hash := range v.bigrams {
			byBigram[hash] = append(byBigram[hash], i)
		}
		for _, key := range v.keys() {
			byKey[key] = append(byKey[key], i)
		}
	}
	for _, old := range gone {
		near := map[int]int{}
		for _, hash := range old.bigrams {
			for _, i := range byBigram[hash][:min(len(byBigram[hash]), maxFrequency)] {
				near[i]++
			}
		}
		for _, key := range old.keys() {
			for _, i := range byKey[key][:min(len(byKey[key]), maxFrequency)] {
				near[i] += len(old.bigrams) + 1
			}
		}
		for i, shared := range near {
			if 8*shared < len(old.bigrams) {
				continue
			}
			if score := old.score(come[i]); score > 0 {
				found = append(found, candidate{old.path, come[i].path, score})
			}
		}
	}
	return found
}

// keys returns what a moved file is likely to keep: its bytes, and if it is text its name.
func (v version) keys() (keys []string) {
	if v.digest != "" {
		keys = append(keys, "bytes "+v.digest)
	}
	if name := path.Base(v.path); v.isText() {
		keys = append(keys, "name "+name, "path "+path.Base(path.Dir(v.path))+"/"+name)
	}
	return keys
}

// score is the similarity of two files, or 0 if they are not the same file.
func (v version) score(other version) float64 {
	sameName := path.Base(v.path) == path.Base(other.path)
	score := similarity(v.bigrams, other.bigrams)
	areBlank := v.digest == "" && len(v.bigrams)+len(other.bigrams) == 0
	if v.digest == other.digest && (v.digest != "" || areBlank && sameName) {
		score = 1
	}
	// A text of a word or two must keep its name or its folder.
	isTooShort := v.isText() && len(v.bigrams) < 3 && !sameName && path.Dir(v.path) != path.Dir(other.path)
	if score < minSimilarity || isTooShort || v.path == other.path {
		return 0
	}
	// Among equal texts, the file's name decides, and then that of its folder.
	const tieBreak = 0.001
	if path.Base(path.Dir(v.path)) == path.Base(path.Dir(other.path)) {
		score += tieBreak
	}
	if sameName {
		score += 2 * tieBreak
	}
	return score
}

// bestPairs gives each file its best match. If two matches are equally good, it gets none.
func bestPairs(found []candidate) pairing {
	slices.SortFunc(found, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	p := pairing{to: map[string]string{}, from: map[string]string{}}
	usedFrom, usedTo := map[string]bool{}, map[string]bool{}
	isUsed := func(c candidate) bool { return usedFrom[c.from] || usedTo[c.to] }
	for len(found) > 0 {
		n := slices.IndexFunc(found, func(c candidate) bool { return c.score < found[0].score })
		if n < 0 {
			n = len(found)
		}
		equals := slices.DeleteFunc(slices.Clone(found[:n]), isUsed)
		froms, tos := map[string]int{}, map[string]int{}
		for _, c := range equals {
			froms[c.from]++
			tos[c.to]++
		}
		for _, c := range equals {
			usedFrom[c.from], usedTo[c.to] = true, true
			if froms[c.from] == 1 && tos[c.to] == 1 {
				p.to[c.from], p.from[c.to] = c.to, c.from
			}
		}
		found = found[n:]
	}
	return p
}
