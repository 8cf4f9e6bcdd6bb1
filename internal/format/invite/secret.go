package invite

import (
	"crypto/sha256"
	"crypto/subtle"
	"strings"
)

// A Secret opens a server or a room. It travels in the place of a password.
type Secret [8]byte

const secretPrefix = "invite-"

// Password returns the secret as it is sent, or "" for the zero secret.
func (s Secret) Password() string {
	if s == (Secret{}) {
		return ""
	}
	return secretPrefix + letters.EncodeToString(s[:])
}

// ResemblesSecret reports whether a word is meant as a secret, whole or not.
func ResemblesSecret(word string) bool { return strings.HasPrefix(strings.ToLower(word), secretPrefix) }

// ParseSecret reads what [Secret.Password] returns.
func ParseSecret(password string) (s Secret, ok bool) {
	digits, prefixed := strings.CutPrefix(password, secretPrefix)
	raw, err := letters.DecodeString(digits)
	if !prefixed || err != nil || len(raw) != len(s) {
		return s, false
	}
	return Secret(raw), true
}

// SecretFor returns the secret that stands for a password, so that an invite need not hold the
// password itself. One that is a secret already, as an invited guest's is, stands for itself.
func SecretFor(password string) Secret {
	if s, ok := ParseSecret(password); ok || password == "" {
		return s
	}
	sum := sha256.Sum256([]byte("snakewire invite\n" + password))
	return Secret(sum[:])
}

// Opens reports whether given is a password. Either may be the secret that stands for it.
func Opens(password, given string) bool {
	want, got := SecretFor(password), SecretFor(given)
	return subtle.ConstantTimeCompare(want[:], got[:]) == 1
}
