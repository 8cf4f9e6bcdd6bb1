#!/bin/bash
# Code that compiled against the release's public packages still compiles.
# shellcheck source=.ci/compat.sh
source .ci/compat.sh

for package in game tick lobby netproto bots assets; do
	(cd "$RELEASED" && "$APIDIFF" -w "$WORK/$package.api" "./$package")
	# apidiff exits with 0 whatever it finds.
	breaks=$("$APIDIFF" -incompatible "$WORK/$package.api" "./$package")
	expect "apidiff finds no break in $package" "" "$breaks"
done
