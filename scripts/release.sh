#!/usr/bin/env bash
# Builds a release: an archive for each platform, a .deb for each Linux one, and SHA256SUMS.
#
#     scripts/release.sh [VERSION [FOLDER]]
#
# VERSION defaults to what a build of this checkout reports, and FOLDER to dist/VERSION.
# PLATFORMS narrows the list, as in PLATFORMS=linux/amd64. It needs Go, GNU tar and zip.
set -euo pipefail
umask 022

platforms=${PLATFORMS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64}
nfpm=github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0
example_config=internal/server/config/example.toml

fail() {
	echo "release.sh: $*" >&2
	exit 1
}

# licences prints those of Go and of each module in the programs, which their terms ask for.
licences() {
	local name dir
	{
		echo "Go $(go env GOROOT)"
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/... | sort -u
	} | while read -r name dir; do
		printf '\n==== %s\n\n' "$name"
		find "$dir/" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|copying\|notice\)[^/]*' -print0 | sort -z | xargs -0r cat
		[[ $name != golang.org/x/image ]] || cat "$dir/font/gofont/ttfs/README" # its fonts have a notice of their own
	done
}

# stage FOLDER gathers all that goes into one platform's archive.
stage() {
	mkdir "$1"
	go build -trimpath -ldflags "-s -w -X github.com/snakewire/snakewire/internal/sys/cli.release=$version" -o "$1/" ./cmd/...
	cp -R LICENSE docs "$1/"
	[[ ! -f README.md ]] || cp README.md "$1/"
	cp "$example_config" "$1/server.toml"
	licences >"$1/THIRD-PARTY.txt"
	find "$1" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
}

# pack NAME archives a staged folder, so that the same commit gives the same bytes.
pack() {
	if [[ $GOOS == windows ]]; then
		(cd "$work" && find "$1" | sort | TZ=UTC zip -qX "$out/$1.zip" -@)
	else
		tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -cf - "$1" | gzip -n >"$out/$1.tar.gz"
	fi
	if [[ $GOOS == linux ]]; then
		VERSION=$version ARCH=$GOARCH STAGE=$work/$1 \
			"$work/nfpm" package --config packaging/nfpm.yaml --packager deb --target "$out/$1.deb" >/dev/null
	fi
}

(($# <= 2)) && [[ ${1:-} != -* ]] || fail "usage: scripts/release.sh [VERSION [FOLDER]]"
for tool in go tar gzip zip sha256sum; do
	command -v "$tool" >/dev/null || fail "$tool is not installed"
done
out=${2:+$(realpath -m "$2")}
cd "$(dirname "$0")/.."
export CGO_ENABLED=0 LC_ALL=C

version=${1:-$(go run -trimpath -buildvcs=auto ./cmd/snake-lab --version | cut -d' ' -f2)}
[[ $version =~ ^v[0-9]+\.[0-9]+\.[0-9]+([-+][0-9A-Za-z.+-]+)?$ ]] || fail "the version is '$version'; write it like v1.2.3 or v1.2.3-rc.1"
out=${out:-$PWD/dist/$version}
mkdir -p "$out"
[[ -z $(ls -A "$out") ]] || fail "$out is not empty; remove it, or name another folder"
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
if [[ $platforms == *linux/* ]]; then
	GOBIN=$work go install -trimpath "$nfpm"
fi
for platform in $platforms; do
	export GOOS=${platform%/*} GOARCH=${platform#*/}
	name=snakewire_${version#v}_${GOOS}_$GOARCH
	echo "building $name" >&2
	stage "$work/$name"
	pack "$name"
done
(cd "$out" && sha256sum snakewire_* >SHA256SUMS)
echo "$out"
