package docusaurus

import (
	"cmp"
	"path"
	"slices"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
)

// addVersions adds the current docs and each released version. The URLs of the
// latest release have no version in them, and those of the current docs have "next".
func (r *rules) addVersions(current content, idPrefix string) {
	names := append(r.releasedVersions(current, idPrefix), "current")
	only := current.options.Get("onlyIncludeVersions")
	var built, leftOut []string
	for _, name := range names {
		isListed := only == nil || only.HasCode() || slices.Contains(only.Strings(), name)
		if isListed && (name != "current" || current.options.Get("includeCurrentVersion").Bool(true)) {
			built = append(built, name)
		} else {
			leftOut = append(leftOut, name)
		}
	}
	latest := cmp.Or(current.options.Get("lastVersion").String(), cmp.Or(built...))
	for i, name := range slices.Concat(built, leftOut) { // At a URL that two have, the first is served.
		version := current
		version.leftOut = i >= len(built)
		folder, segment := "current", "next"
		if name != "current" {
			folder, segment = "version-"+name, name
			version.dir = path.Join(r.site.Dir(), idPrefix+"versioned_docs", folder)
			version.sidebars = path.Join(r.site.Dir(), idPrefix+"versioned_sidebars", folder+"-sidebars.json")
		}
		if setting := current.options.Get("versions", name, "path"); setting.Is(data.Scalar) {
			segment = setting.Text
		} else if name == latest {
			segment = ""
		}
		version.inLocale = path.Join(current.inLocale, folder)
		version.url = site.Folder(current.url, segment)
		r.contents = append(r.contents, &version)
	}
}

// releasedVersions returns the names in versions.json, newest first.
func (r *rules) releasedVersions(current content, idPrefix string) []string {
	name, ok := site.FirstIn(r.site.Files, r.site.Dir(), idPrefix+"versions.json")
	if !ok || current.options.Get("disableVersioning").Bool(false) {
		return nil
	}
	versions, err := r.site.Decode(name)
	if err != nil {
		r.site.SetFault(name, err)
	}
	return versions.Strings()
}
