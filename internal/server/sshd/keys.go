package sshd

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	gossh "golang.org/x/crypto/ssh"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// maxKeyFile holds the largest RSA key several times over.
const maxKeyFile = 64 << 10

// HostKey returns the key in dir's ssh_host_key, which is made on the first start. The file
// is in OpenSSH's format, so a host can put a key from ssh-keygen there.
func HostKey(dir string) (gossh.Signer, error) {
	path := filepath.Join(dir, "ssh_host_key")
	content, err := userfile.Read(path, maxKeyFile)
	if errors.Is(err, fs.ErrNotExist) {
		content, err = createHostKey(path)
	}
	if err != nil {
		return nil, fmt.Errorf("SSH needs a host key: %w", err)
	}
	key, err := gossh.ParsePrivateKey([]byte(text.DecodeFile(content)))
	if err != nil {
		return nil, fmt.Errorf("cannot use %s: %w; restore it from a backup, or move it away to get a new key", path, err)
	}
	return key, nil
}

func createHostKey(path string) ([]byte, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(key, "snakewire")
	if err != nil {
		return nil, err
	}
	content := pem.EncodeToMemory(block)
	return content, userfile.Write(path, content)
}

// keyExtension is where a connection's permissions hold the player's key.
const keyExtension = "player-key"

// acceptKey takes any key. A client may offer keys that it cannot sign with, so the
// identity travels in the permissions: the connection keeps those of the proven one only.
func acceptKey(_ gossh.ConnMetadata, key gossh.PublicKey) (*gossh.Permissions, error) {
	return &gossh.Permissions{Extensions: map[string]string{keyExtension: playerKey(key)}}, nil
}

// ParsePlayerKey returns the key of the player who has the SSH public key in a line such as id_ed25519.pub's.
func ParsePlayerKey(line string) (key string, ok bool) {
	public, _, _, _, err := gossh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return "", false
	}
	return playerKey(public), true
}

// playerKey is an Ed25519 key itself, as a native client shows it, or the hash of another.
func playerKey(key gossh.PublicKey) string {
	if cert, ok := key.(*gossh.Certificate); ok {
		key = cert.Key
	}
	wire := key.Marshal()
	if key.Type() == gossh.KeyAlgoED25519 {
		return string(wire[len(wire)-ed25519.PublicKeySize:])
	}
	sum := sha256.Sum256(wire)
	return string(sum[:])
}
