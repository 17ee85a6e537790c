package routes

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mdpluck/mdpluck/internal/source"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// edition tells apart the copies of one page. Empty fields stand for the default.
type edition struct {
	language, version string
}

// address is a route in the form in which routes are compared.
type address struct {
	edition
	// names has the other steps in lower case, each after a "/".
	names string
}

// addressOf takes the language and the version out of some steps. The last is always a name.
func addressOf(steps []string) (a address) {
	var names strings.Builder
	names.Grow(64)
	for i, step := range steps {
		step = strings.ToLower(step)
		switch isLast := i == len(steps)-1; {
		case !isLast && a.language == "" && isLanguage(step):
			a.language = step
		case !isLast && a.version == "" && isVersion(step):
			a.version = strings.TrimPrefix(strings.TrimPrefix(step, "version-"), "v")
		default:
			names.WriteByte('/')
			names.WriteString(strings.ReplaceAll(step, " ", "-"))
		}
	}
	a.names = names.String()
	return a
}

// appendEditions appends the editions that a link may mean, best first. The link names one
// edition, perhaps in part, and stands on a page of another.
func appendEditions(editions []edition, named, own edition) []edition {
	// A site shows its default language where a translation is missing.
	languages := slices.Compact([]string{cmp.Or(named.language, own.language), "", "en", "en-us"})
	versions := append(append(make([]string, 0, 8), own.version, ""), currentVersions...)
	if slices.Contains(currentVersions, named.version) {
		versions[0] = named.version
	} else if named.version != "" {
		versions = []string{named.version}
	}
	for _, version := range slices.Compact(versions) {
		for _, language := range languages {
			editions = append(editions, edition{language, version})
		}
	}
	return editions
}

// newestVersion returns the highest version that has a folder in the site, if several do.
func (s *Site) newestVersion(ctx context.Context) (string, error) {
	return s.newest.Get(func() (string, error) {
		names, err := s.list(ctx)
		versions := map[string]bool{}
		lastDir := ""
		for _, name := range names {
			if dir := tree.Dir(name); dir != lastDir && source.IsMarkdown(name) {
				lastDir = dir
				versions[addressOf(strings.Split(tree.Relative(s.Dir, name), "/")).version] = true
			}
		}
		if delete(versions, ""); len(versions) < 2 {
			return "", err
		}
		return slices.MaxFunc(slices.Sorted(maps.Keys(versions)), func(a, b string) int {
			return slices.Compare(numbersIn(a), numbersIn(b))
		}), err
	})
}

func numbersIn(version string) (numbers []int) {
	for digits := range strings.FieldsFuncSeq(version, func(r rune) bool { return r < '0' || r > '9' }) {
		number, _ := strconv.Atoi(digits) // Too many digits give the highest number.
		numbers = append(numbers, number)
	}
	return numbers
}

var currentVersions = []string{"latest", "stable", "current"}

func isEdition(step string) bool { return isLanguage(step) || isVersion(step) }

func isVersion(step string) bool {
	mayHaveShape := step != "" && (step[0] == 'v' || '0' <= step[0] && step[0] <= '9')
	return mayHaveShape && versionShape().MatchString(step) || slices.Contains(currentVersions, step)
}

// languages has the codes that documentation is commonly translated into, some of which
// are countries'. It leaves out those that are more often words, such as "go" and "no".
var languages = strings.Fields(`ar az bg bn ca cn cs da de el en es fa fi fr he hi hu id it ja jp ko kr nb nl pl pt
	ro ru sk sr sv ta th tr tw uk ur vi zh`)

// isLanguage reports whether a step in lower case is a code such as "fr" or "zh-hans".
func isLanguage(step string) bool {
	if len(step) > 2 {
		region := step[3:]
		if step[2] != '-' && step[2] != '_' || len(region) != 2 && region != "hans" && region != "hant" {
			return false
		}
		step = step[:2]
	}
	_, found := slices.BinarySearch(languages, step)
	return found
}

// cutLanguage splits "intro.fr" into its name and its language.
func cutLanguage(stem string) (name, language string) {
	dot := strings.LastIndexByte(stem, '.')
	if language = strings.ToLower(stem[dot+1:]); dot > 0 && isLanguage(language) {
		return stem[:dot], language
	}
	return stem, ""
}
