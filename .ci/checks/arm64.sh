#!/bin/bash
# The tests of the linux/arm64 build, under qemu-user. They are slow, so .ci/run runs them only when named.
# PACKAGES may hold patterns, such as "./game ./internal/transport/...". The default is all.
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

need_packages qemu-user
read -ra packages <<<"${PACKAGES:-./...}"

# Some tests start arm64 programs themselves, so the kernel must know to give those to qemu. Since Linux 6.7
# a user namespace can have that setting to itself, and the machine's own stays as it is.
with_qemu() {
	local arm64_program='\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\xb7\x00'
	mount -t binfmt_misc none "$1"
	printf %s ":arm64:M::$arm64_program::$(command -v qemu-aarch64):" >"$1/register"
	"${@:2}"
}
export -f with_qemu

GOARCH=arm64 CGO_ENABLED=0 unshare --map-root-user --mount bash -ec 'with_qemu "$@"' - "$WORK" \
	go test -count=1 -vet=off -timeout 60m "${packages[@]}"
