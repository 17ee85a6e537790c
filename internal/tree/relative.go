package tree

import (
	"path"
	"strings"
)

// Split returns the folder and the last step of a clean path from the root.
func Split(name string) (dir, base string) {
	slash := strings.LastIndexByte(name, '/')
	if slash < 0 {
		return ".", name
	}
	return name[:max(slash, 1)], name[slash+1:]
}

// Dir is a quicker path.Dir, for a path that is clean.
func Dir(name string) string {
	dir, _ := Split(name)
	return dir
}

// Relative returns the path that leads from the folder dir to name. Both are
// clean, and either both are absolute or dir does not start with "..".
func Relative(dir, name string) string {
	if dir == "." && !path.IsAbs(name) {
		return path.Clean(name)
	}
	if len(name) > len(dir) && Holds(dir, name) && dir != "." {
		return path.Clean(name[len(dir)+1:])
	}
	from, to := steps(dir), steps(name)
	for len(from) > 0 && len(to) > 0 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	return path.Clean(strings.Repeat("../", len(from)) + strings.Join(to, "/"))
}

func steps(name string) []string {
	if name = strings.TrimPrefix(name, "/"); name == "." || name == "" {
		return nil
	}
	return strings.Split(name, "/")
}

// Rebase returns where a path would be, if the folder from were at to. All three are clean.
func Rebase(name, from, to string) string {
	if from != "." && to != "" && len(name) > len(from) && Holds(from, name) {
		return join(to, name[len(from)+1:])
	}
	return path.Join(to, Relative(from, name))
}

// IsRelative reports whether a link's path starts with "./" or "../".
func IsRelative(name string) bool {
	step, _, _ := strings.Cut(name, "/")
	return step == "." || step == ".."
}

// Holds reports whether a clean path is dir, or lies below it.
func Holds(dir, name string) bool {
	rest, ok := strings.CutPrefix(name, dir)
	return dir == "." || ok && (rest == "" || rest[0] == '/')
}

// Join returns the path from the root that a link's path names, starting at dir
// or, after a "/", at the root.
func Join(dir, name string) string {
	if rooted, ok := strings.CutPrefix(name, "/"); ok {
		return path.Clean(strings.TrimLeft(rooted, "/"))
	}
	return path.Join(dir, name)
}
