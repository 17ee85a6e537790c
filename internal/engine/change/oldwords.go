package change

import (
	"path"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// slashes reads Windows' paths, and those in a regular expression.
var slashes = strings.NewReplacer(`\\`, "/", `\/`, "/", `\.`, ".", `\`, "/")

// meantBy returns the old name that a word of a file stands for, or "".
func (o *oldNames) meantBy(word, file string, isQuoted bool) string {
	name, fragment, _ := strings.Cut(strings.TrimRight(word, "."), "#")
	if o.fragments == nil {
		return o.fileMeantBy(name, file, isQuoted)
	}
	if fragment = scan.PercentDecode(fragment); !slices.Contains(o.fragments, fragment) {
		return ""
	}
	if name = o.fileMeantBy(name, file, true); name == "" {
		return ""
	}
	return name + "#" + fragment
}

func (o *oldNames) fileMeantBy(name, file string, isQuoted bool) string {
	const maxSteps = 64
	mayBeProse := !strings.ContainsAny(name, `/.\`)
	if mayBeProse && (!isQuoted || !o.configs[file]) {
		return ""
	}
	if strings.ContainsAny(name, `\%`) {
		name = scan.PercentDecode(slashes.Replace(name))
	}
	isKnown := false
	for step := range strings.SplitSeq(name, "/") {
		isKnown = isKnown || o.lastSteps[strings.TrimSuffix(step, ".html")]
	}
	if !isKnown || strings.Count(name, "/") > maxSteps {
		return ""
	}
	if address, hasHost := strings.CutPrefix(name, "//"); hasHost {
		return o.addressMeantBy(address, file)
	}
	switch bare := bareName(name); {
	case o.namesOtherFile(name, file):
		return ""
	case o.paths[path.Join(path.Dir(file), name)] && !mayBeProse:
		return path.Join(path.Dir(file), name)
	case path.IsAbs(name) && o.hasURL("", name, file):
		return "/" + bare
	case o.onSite[bare]:
		return bare
	}
	return o.pathIn(strings.Split(name, "/"))
}

// namesOtherFile reports whether a path, from its file or from the root, leads where it will still lead.
func (o *oldNames) namesOtherFile(name, file string) bool {
	moves := &o.plan.Moves
	fromFile := path.Join(path.Dir(file), name)
	if moves.After(file) != file && moves.After(fromFile) == path.Join(path.Dir(moves.After(file)), name) {
		return o.paths[fromFile] // They move together.
	}
	for _, place := range []string{fromFile, tree.Join(".", name)} {
		if entry, err := o.plan.now.Tree().Stat(place); err == nil && !entry.Type.IsDir() {
			return !o.paths[place] && moves.After(place) == place
		}
	}
	return false
}

// addressMeantBy is for an address after its "//". It may be a site's, or any repository's.
func (o *oldNames) addressMeantBy(address, file string) string {
	host, url, _ := strings.Cut(address, "/")
	if o.hasURL(host, url, file) {
		return "/" + bareName(url)
	}
	steps := strings.Split(url, "/")
	isView := func(step string) bool { return slices.Contains([]string{"blob", "tree", "raw", "edit"}, step) }
	if slices.ContainsFunc(steps, isView) || strings.HasPrefix(host, "raw.") {
		return o.pathIn(steps)
	}
	return ""
}

// pathIn returns the longest old path that some steps hold. The bare name of a folder is too
// common a word, unless the steps start with it.
func (o *oldNames) pathIn(steps []string) string {
	for end := len(steps); end > 0; end-- {
		for start := range end {
			name := strings.Join(steps[start:end], "/")
			startsWithIt := len(steps) > 1 && strings.Trim(strings.Join(steps[:start], ""), ".") == ""
			if o.paths[name] && (startsWithIt || strings.ContainsAny(name, "/.")) {
				return name
			}
		}
	}
	return ""
}
