package ownurl

import (
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/scan"
)

// address is a URL as written, without its query and fragment, and split in two.
type address struct {
	// host is the same for all spellings of one host. Any scheme but the web's is part of it.
	host string
	// prefix is what has been matched so far. The rest is empty, or starts with "/".
	prefix, rest string
}

// parse splits a URL after its host. A bare "www." needs no scheme.
func parse(written string) (a address, ok bool) {
	scheme, afterScheme, hasSlashes := strings.Cut(written, "//")
	if strings.HasPrefix(written, "www.") {
		scheme, afterScheme = "", written
	} else if !hasSlashes || !scan.IsExternal(scheme+"//") || strings.Contains(scheme, "/") {
		return a, false
	}
	host, _, _ := strings.Cut(afterScheme, "/")
	a.rest = afterScheme[len(host):]
	a.prefix = strings.TrimSuffix(written, a.rest)
	a.host = strings.TrimPrefix(strings.ToLower(host), "www.")
	if scheme = strings.ToLower(scheme); !slices.Contains([]string{"", "http:", "https:"}, scheme) {
		a.host = scheme + "//" + a.host
	}
	return a, a.host != ""
}

// hostOf returns the host of a URL as in an address, or "".
func hostOf(url string) string {
	a, _ := parse(url)
	return a.host
}

// after moves a decoded path from the start of the rest to the prefix. It fails if the rest
// does not start with all of that path's steps.
func (a address) after(name string) (address, bool) {
	return a.afterSteps(name, func(a, b string) bool { return a == b })
}

// afterAnyCase is like after, and ignores letter case.
func (a address) afterAnyCase(name string) (address, bool) {
	return a.afterSteps(name, strings.EqualFold)
}

func (a address) afterSteps(name string, equal func(a, b string) bool) (address, bool) {
	for want := range strings.SplitSeq(name, "/") {
		if want == "" || want == "." {
			continue
		}
		fromStep := strings.TrimLeft(a.rest, "/")
		step, _, _ := strings.Cut(fromStep, "/")
		if !equal(decode(step, scan.MarkdownLink), want) {
			return a, false
		}
		end := len(a.rest) - len(fromStep) + len(step)
		a.prefix += a.rest[:end]
		a.rest = a.rest[end:]
	}
	return a, true
}

// climbs reports whether the address has a step "..", which may lead out of any prefix.
func (a address) climbs() bool {
	return slices.Contains(strings.Split(decode(a.rest, scan.MarkdownLink), "/"), "..")
}

func decode(written string, kind scan.LinkKind) string {
	name, _, _ := scan.DecodeDestination(written, kind)
	return name
}
