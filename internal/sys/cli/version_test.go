package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAVersionNamesItsTagOrCommit(t *testing.T) {
	for module, want := range map[string]string{
		"v1.2.3":                                   "v1.2.3",
		"v1.2.4-0.20260102030405-0123456789ab":     "v1.2.4-0.20260102030405-0123456789ab",
		"v0.0.0-20260102030405-0123456789ab+dirty": "v0.1.0-dev.20260102030405-0123456789ab+dirty",
		"(devel)": "v0.1.0-dev",
	} {
		assert.Equal(t, want, describe(module))
	}
}
