package mintlify

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
)

// apis knows which URLs may be pages that Mintlify makes from the description of an API.
//
// Such a page is at /directory/tag/summary, with details that depend on the navigation.
// So a URL counts if it lies below a directory, and ends in the name of an operation or a tag.
type apis struct {
	site *site.Site
	root string
	// specs are the files or addresses of the OpenAPI documents.
	specs []string
	// directories has those of OpenAPI, and opaque those whose pages cannot be listed.
	directories, opaque []string
	// names is read on first use, since a document may be large.
	names func() operationNames
}

type operationNames struct {
	endings map[string]bool // as from squash
	urls    map[string]bool // that "x-mint" gives
	// partial is set if a document could not be read whole.
	partial bool
}

const defaultDirectory = "api-reference"

// operation matches an entry of the navigation such as "GET /users" or "a.json GET /users".
// Its group is the API's document.
var operation = memo.Regexp(`^(?:(.*?) +)?(?i:(?:get|put|post|delete|options|head|patch|trace) +/|webhook +\S)`)

func readAPIs(s *site.Site, root string, config *data.Value) *apis {
	a := &apis{site: s, root: root}
	a.collect(config, map[*data.Value]bool{})
	for _, list := range []*[]string{&a.specs, &a.directories, &a.opaque} {
		*list = slices.Compact(slices.Sorted(slices.Values(*list)))
	}
	a.names = sync.OnceValue(a.readNames)
	return a
}

// collect finds the documents that a config names, at any depth.
func (a *apis) collect(value *data.Value, seen map[*data.Value]bool) {
	if value == nil || seen[value] {
		return
	}
	seen[value] = true
	for _, spec := range value.Get("openapi").List() {
		a.specs = append(a.specs, cmp.Or(spec.Get("source"), spec).String())
		a.directories = append(a.directories, directoryOf(spec, defaultDirectory))
		if spec.Get("overlays") != nil {
			a.opaque = append(a.opaque, directoryOf(spec, defaultDirectory))
		}
	}
	for key, directory := range otherReferences {
		for _, spec := range value.Get(key).List() {
			a.opaque = append(a.opaque, directoryOf(spec, directory))
		}
	}
	for _, page := range value.Get("pages").Strings() {
		if found := operation().FindStringSubmatch(page); found != nil {
			a.directories = append(a.directories, site.Folder(defaultDirectory))
			if found[1] != "" {
				a.specs = append(a.specs, found[1])
			}
		}
	}
	for _, item := range value.Items {
		a.collect(item, seen)
	}
}

// otherReferences has the other keys that make pages, with their default directories.
var otherReferences = map[string]string{
	"asyncapi": defaultDirectory, "graphql": "graphql-reference", "sdk": "sdk-reference",
}

func directoryOf(spec *data.Value, fallback string) string {
	return site.Folder(cmp.Or(spec.Get("directory").String(), fallback))
}

func (a *apis) readNames() operationNames {
	names := operationNames{endings: map[string]bool{}, urls: map[string]bool{}, partial: len(a.specs) == 0}
	for _, name := range a.specs {
		spec, err := a.site.Decode(path.Join(a.root, name))
		names.partial = names.partial || err != nil || !spec.Is(data.Map)
		for _, key := range []string{"paths", "webhooks"} {
			names.partial = names.partial || spec.Get(key, "$ref") != nil
			for route, item := range spec.Get(key).Fields() {
				names.add(route, item)
			}
		}
	}
	return names
}

// add notes the operations on one path of a document.
func (n *operationNames) add(route string, item *data.Value) {
	for method, operation := range item.Fields() {
		n.partial = n.partial || method == "$ref" || operation.Get("$ref") != nil
		if href := operation.Get("x-mint", "href").String(); href != "" {
			n.urls[path.Join("/", href)] = true
		}
		titles := append(operation.Get("tags").Strings(), operation.Get("summary").String(), method+route, route)
		for _, title := range titles {
			n.endings[squash(title)] = true
		}
	}
}

// insignificant matches what a title and the end of its URL may differ in: parameters,
// punctuation, and the number that tells equal titles apart.
var insignificant = memo.Regexp(`\{[^}]*\}|[^\pL]`)

func squash(title string) string { return strings.ToLower(insignificant().ReplaceAllString(title, "")) }

func (a *apis) mayServe(url string) bool {
	if len(a.directories)+len(a.opaque) == 0 {
		return false
	}
	holdsIt := func(directory string) bool { return strings.Contains(url+"/", directory) }
	isIt := func(directory string) bool { return strings.HasSuffix(url+"/", directory) }
	names := a.names()
	if names.urls[url] || slices.ContainsFunc(a.opaque, holdsIt) || slices.ContainsFunc(a.directories, isIt) {
		return true
	}
	return slices.ContainsFunc(a.directories, holdsIt) && (names.partial || names.endings[squash(path.Base(url))])
}
