package site

import (
	"cmp"
	"path"
	"strings"
)

// Dependency returns the range of versions in which the nearest package.json that names
// an npm package asks for it. It reports whether there is one.
func (s *Site) Dependency(name string) (versions string, ok bool) {
	for dir := s.Dir(); ; dir = path.Dir(dir) {
		manifest, _ := s.Decode(path.Join(dir, "package.json"))
		wanted := cmp.Or(manifest.Get("devDependencies", name), manifest.Get("dependencies", name))
		if catalog, ok := strings.CutPrefix(wanted.String(), "catalog:"); ok {
			workspace, _ := s.Decode("pnpm-workspace.yaml")
			wanted = workspace.Get("catalogs", cmp.Or(catalog, "default"), name)
			return cmp.Or(wanted, workspace.Get("catalog", name)).String(), true
		}
		if manifest.Get("name").String() == name {
			wanted = manifest.Get("version")
		}
		if wanted != nil && !strings.HasPrefix(wanted.String(), "workspace:") {
			return wanted.String(), true
		}
		if dir == path.Dir(dir) {
			return "", false
		}
	}
}
