# The pinned tools, for the scripts in this folder to source.

GOLANGCI_LINT=github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
APIDIFF=golang.org/x/exp/cmd/apidiff@v0.0.0-20261121134650-e1094eeca1b5

# tool PACKAGE@VERSION installs that version in .ci/bin, once, and prints its path.
tool() {
  local name dir
  name=$(basename "${1%@*}")
  dir="$PWD/.ci/bin/$name-${1#*@}"
  [ -x "$dir/$name" ] || GOBIN="$dir" go install "$1" >&2 || return
  echo "$dir/$name"
}

fail() {
  printf '%s\n' "$*" >&2
  exit 1
}
