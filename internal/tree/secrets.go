package tree

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/source"
)

// CheckSecret returns why a file is likely to be a secret, by either of its
// paths, or nil. It does not read the file; see CheckKeys.
func (t *Tree) CheckSecret(entry Entry) error {
	for _, name := range slices.Compact([]string{entry.Path, entry.Real}) {
		if err := checkSecretName(strings.ToLower(name)); err != nil {
			return err
		}
		if source.IsMarkdown(entry.Real) {
			continue
		}
		if ignored, err := t.Ignored(name, false); err != nil {
			return fmt.Errorf("git may ignore it: %w", err)
		} else if ignored {
			return errors.New("git ignores it")
		}
	}
	return nil
}

// CheckNamedSecret is for a file that a user named outright, and so means. It
// refuses only a secret that a symlink disguises under another name.
func (t *Tree) CheckNamedSecret(entry Entry) error {
	if path.Base(entry.Path) == path.Base(entry.Real) {
		return nil
	}
	if err := t.CheckSecret(Entry{Path: entry.Real, Real: entry.Real}); err != nil {
		return fmt.Errorf("it is a symlink to %s, and %w", entry.Real, err)
	}
	return nil
}

var (
	secretFolders = [...]string{".git", ".ssh", ".gnupg", ".aws", ".kube"}
	secretNames   = [...]string{
		".git-credentials", ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd", ".dockercfg", ".s3cfg",
		".boto", ".vault-token", ".terraformrc", ".dev.vars", "kubeconfig", "credentials", "credentials.json", "credentials.toml",
		"credentials.yml", "credentials.yaml", "secrets.json", "secrets.toml", "secrets.yml", "secrets.yaml",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk",
	}
	secretEndings = [...]string{
		".env", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx", ".tfstate", ".tfstate.backup", ".tfvars",
		"/.docker/config.json", "/gh/hosts.yml",
	}
)

func checkSecretName(name string) error {
	for step := range strings.SplitSeq(name, "/") {
		if slices.Contains(secretFolders[:], step) {
			return fmt.Errorf("it is under %s", step)
		}
	}
	base := path.Base(name)
	switch {
	case strings.HasPrefix(base, ".env"):
		return errors.New("its name starts with .env")
	case source.IsMarkdown(base):
	case slices.Contains(secretNames[:], base), strings.HasPrefix(base, "client_secret") && path.Ext(base) == ".json",
		slices.ContainsFunc(secretEndings[:], func(ending string) bool { return strings.HasSuffix("/"+name, ending) }):
		return errors.New("its name is that of a file of credentials")
	}
	return nil
}

// CheckKeys refuses a file that holds a private key, whatever its name. Markdown
// is let through, since manuals show specimens.
func (f *File) CheckKeys() error {
	if source.IsMarkdown(f.Path) {
		return nil
	}
	for _, marker := range [...]string{"PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"} {
		for rest := f.Text; rest != ""; {
			_, rest, _ = strings.Cut(rest, marker)
			// Code that merely knows the header has a quote after it.
			body, escaped := strings.CutPrefix(rest, `\n`)
			if body != "" && (escaped && unicode.IsLetter(rune(body[0])) || body[0] == '\n' || body[0] == '\r') {
				return errors.New("it holds a private key")
			}
		}
	}
	return nil
}
