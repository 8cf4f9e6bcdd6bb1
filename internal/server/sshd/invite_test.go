package sshd

import (
	"encoding/base64"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/format/invite"
	"github.com/snakewire/snakewire/internal/server/host"
)

func TestASecretLetsAGuestInAndIsPassedOn(t *testing.T) {
	s, secret := newTestServer(t, host.Options{Password: "sesame"}, Limits{}), invite.SecretFor("sesame")
	tm := open(t, s.dial(), xterm, secret.Password()+" --room den")
	tm.await("I am ready")
	tm.press("i")
	word := invite.Invite{Addresses: []string{"127.0.0.1:7777"}, Room: "den", ServerSecret: secret}.Word()
	tm.await("\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(word)))
	assert.NotContains(t, s.log.String(), secret.Password())

	damaged := open(t, s.dial(), xterm, secret.Password()[:12])
	assert.Equal(t, exitUsage, damaged.status())
	assert.Contains(t, damaged.told.String(), "damaged")
}
