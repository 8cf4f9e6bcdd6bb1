package cli

import (
	"runtime/debug"
	"strings"
)

// first is the version of a build from before any release was tagged.
const first = "v0.1.0-dev"

// release is set by the linker when a release is built.
var release string

// Version returns the release, or else what the Go tool recorded of the checkout.
func Version() string {
	if release != "" {
		return release
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return first
	}
	return describe(info.Main.Version)
}

// describe takes the module's version: a tag, or the time and hash of a commit. A copy of
// the source with no history has neither.
func describe(module string) string {
	if commit, untagged := strings.CutPrefix(module, "v0.0.0-"); untagged {
		return first + "." + commit
	}
	if !strings.HasPrefix(module, "v") {
		return first
	}
	return module
}
