package change

import (
	"cmp"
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
