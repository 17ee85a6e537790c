package scan

// byteSet returns a table that tells whether a byte is one of some.
func byteSet(members string) (set *[256]bool) {
	set = new([256]bool)
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

func allBut(set *[256]bool) *[256]bool {
	others := new([256]bool)
	for c, isMember := range set {
		others[c] = !isMember
	}
	return others
}

// indexIn returns the first offset from at whose byte is in a set, or else one at or past the end.
func indexIn[T string | []byte](text T, at int, set *[256]bool) int {
	// Most of a text passes through here, and four bytes at a time are a little quicker.
	for ; at+4 <= len(text); at += 4 {
		if b := text[at : at+4]; set[b[0]] || set[b[1]] || set[b[2]] || set[b[3]] {
			break
		}
	}
	for at < len(text) && !set[text[at]] {
		at++
	}
	return at
}
