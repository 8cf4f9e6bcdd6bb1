#!/bin/bash
# Holds the netcode to its targets over full-length simulated runs.
source .ci/lib.sh

while read -r profile rtt late wait; do
	"$BIN/snake-lab" sim --profile "$profile" --players 4 --ticks 10000 --seed 1 --json >"$WORK/report"
	jq -e --argjson rtt "$rtt" --argjson late "$late" --argjson wait "$wait" '.players
		| (map(.late_turns) | add) * 100 <= $late * (map(.turns) | add)
		and all(.confirm_ms.p99 - $rtt <= $wait and .desyncs == 0 and .takeovers == 0)' "$WORK/report" >/dev/null ||
		fail "$profile misses a target: $(cat "$WORK/report")"
	echo "ok: $profile"
done <<'TARGETS'
lan 1 0 10
broadband 40 0.02 50
wifi 60 0.1 80
far 200 0.1 80
awful 300 1 250
TARGETS

"$BIN/snake-lab" swarm --seed 100 --worlds 40 --length 1m
