package remote

import (
	"os/user"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/snakewire/snakewire/internal/format/text"
)

func TestAPlayerStartsWithTheirLoginName(t *testing.T) {
	t.Setenv("USER", "ada")
	t.Setenv("USERNAME", "Ada L")
	assert.Equal(t, "ada", UserName())
	t.Setenv("USER", "")
	assert.Equal(t, "Ada L", UserName())
	t.Setenv("USERNAME", "")
	want := "player"
	if account, err := user.Current(); err == nil {
		want = text.Name(account.Username)
	}
	assert.Equal(t, want, UserName())
}
