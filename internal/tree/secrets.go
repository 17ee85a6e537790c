package tree

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/source"
)

// Access says how the secret guard applies to a read. Every read names one.
type Access uint8

const (
	// Guarded refuses a likely secret: a file that is named like one, a file that
	// holds a private key, and a file that Git ignores unless it is Markdown.
	Guarded Access = iota
	// Named is for a file that a user named outright, and so means. It refuses only
	// a secret that a symlink disguises under another name.
	Named
	// Unguarded refuses nothing. It is for a user who allowed secrets, and for reads
	// whose text reaches no output.
	Unguarded
)

// Unless returns Unguarded if the user allowed secrets, and else the access itself.
func (a Access) Unless(allowSecrets bool) Access {
	if allowSecrets {
		return Unguarded
	}
	return a
}

// SecretError is the guard's refusal of a file.
type SecretError struct {
	Reason string
}

func (e *SecretError) Error() string { return "it may be a secret: " + e.Reason }

var errPrivateKey = &SecretError{"it holds a private key"}

// Guard returns the *SecretError with which a guarded read would refuse a file,
// or nil. It is for a file that is passed on without its text, such as a picture.
func (t *Tree) Guard(entry Entry) error {
	if source.IsMedia(entry.Real) || source.IsMarkdown(entry.Real) {
		return t.GuardName(entry, Guarded)
	}
	_, err := t.Read(entry, Guarded)
	if secret, ok := errors.AsType[*SecretError](err); ok {
		return secret
	}
	return nil
}

// GuardName is the part of the guard that needs no reading. It lets a caller refuse
// a file early; only Read and Guard can tell that a file is allowed.
func (t *Tree) GuardName(entry Entry, access Access) error {
	reason := ""
	switch {
	case access == Guarded:
		reason = t.whySecret(entry.Path, entry.Real)
		if reason == "" && entry.Real != entry.Path {
			reason = t.whySecret(entry.Real, entry.Real)
		}
	case access == Named && path.Base(entry.Path) != path.Base(entry.Real):
		if reason = t.whySecret(entry.Real, entry.Real); reason != "" {
			reason = fmt.Sprintf("it is a symlink to %s, and %s", entry.Real, reason)
		}
	}
	if reason == "" {
		return nil
	}
	return &SecretError{reason}
}

// whySecret judges one path of the file whose real path is realPath. It returns ""
// if nothing speaks against the file.
func (t *Tree) whySecret(name, realPath string) string {
	if reason := whySecretName(strings.ToLower(name)); reason != "" || source.IsMarkdown(realPath) {
		return reason
	}
	switch ignored, err := t.Ignored(name, false); {
	case err != nil:
		return "git may ignore it: " + err.Error()
	case ignored:
		return "git ignores it"
	}
	return ""
}

var (
	secretFolders = [...]string{".git", ".ssh", ".gnupg", ".aws", ".kube", ".secrets"}
	secretNames   = [...]string{
		".git-credentials", ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".htpasswd",
		".dockercfg", ".s3cfg", ".boto", ".vault-token", ".terraformrc", ".dev.vars", "kubeconfig",
		"credentials", "credentials.json", "credentials.toml", "credentials.yml", "credentials.yaml",
		".credentials.json",
		"secrets.json", "secrets.toml", "secrets.yml", "secrets.yaml",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ecdsa_sk", "id_ed25519", "id_ed25519_sk",
	}
	secretEndings = [...]string{
		".env", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx",
		".tfstate", ".tfstate.backup", ".tfvars", "/.docker/config.json", "/gh/hosts.yml",
	}
)

// whySecretName judges a path in lower case.
func whySecretName(name string) string {
	for step := range strings.SplitSeq(name, "/") {
		if slices.Contains(secretFolders[:], step) {
			return "it is under " + step
		}
	}
	switch base := path.Base(name); {
	case strings.HasPrefix(base, ".env"):
		return "its name starts with .env"
	case !source.IsMarkdown(base) && isCredentialsFile(name):
		return "its name is that of a file of credentials"
	}
	return ""
}

func isCredentialsFile(name string) bool {
	base := path.Base(name)
	hasEnding := func(ending string) bool { return strings.HasSuffix("/"+name, ending) }
	return slices.Contains(secretNames[:], base) ||
		strings.HasPrefix(base, "client_secret") && path.Ext(base) == ".json" ||
		slices.ContainsFunc(secretEndings[:], hasEnding)
}

type privateKeyFact struct{}

// holdsPrivateKey is false for Markdown, since manuals show sample keys.
func (f *File) holdsPrivateKey() bool {
	if source.IsMarkdown(f.Path) {
		return false
	}
	holds, _ := memo.Fact(&f.Facts, privateKeyFact{}, func() (bool, error) { return hasPrivateKey(f.Text), nil })
	return holds
}

func hasPrivateKey(text string) bool {
	for _, marker := range [...]string{"PRIVATE KEY-----", "PRIVATE KEY BLOCK-----"} {
		for rest := text; rest != ""; {
			_, rest, _ = strings.Cut(rest, marker)
			// In a key, a line break follows the header. In code that only names it, a quote does.
			body, escaped := strings.CutPrefix(rest, `\n`)
			if body != "" && (escaped && unicode.IsLetter(rune(body[0])) || body[0] == '\n' || body[0] == '\r') {
				return true
			}
		}
	}
	return false
}
