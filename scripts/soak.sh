#!/usr/bin/env bash
# Looks for leaks: runs a server on loopback while players join, chat, leave and are cut off.
#
#     scripts/soak.sh DURATION [PLAYERS]        as in: scripts/soak.sh 30m 200
#
# It fails unless memory stays flat, and the server ends with the goroutines and descriptors
# that it began with. Warming up and letting held seats lapse add about three minutes.
# It needs Linux and curl. BIN may name a folder with the built programs.
set -euo pipefail

# Held seats pile up for their first 75 seconds, which is growth and no leak.
warm_up=90
lapse_within=150
# The last third of the run may average this much more memory than the first third.
slack_percent=10
slack_mib=2

fail() {
	echo "FAIL: $*" >&2
	exit 1
}

if ! [[ ${1:-} =~ ^([1-9][0-9]*)([smh])$ ]] || (($# > 2)); then
	echo "usage: scripts/soak.sh DURATION [PLAYERS], with a duration such as 90s, 30m or 2h" >&2
	exit 2
fi
declare -A unit=([s]=1 [m]=60 [h]=3600)
duration=$((BASH_REMATCH[1] * unit[${BASH_REMATCH[2]}]))
players=${2:-200}
((duration >= 30)) || fail "a soak lasts at least 30s"
command -v curl >/dev/null || fail "curl is not installed"

work=$(mktemp -d)
clean_up() {
	jobs -p | xargs -r kill -KILL 2>/dev/null || true
	wait 2>/dev/null
	rm -rf "$work"
}
trap clean_up EXIT
trap 'exit 1' INT TERM
if [[ -z ${BIN:-} ]]; then
	BIN=$work
	go -C "$(dirname "$0")/.." build -o "$BIN/" ./cmd/snake-server ./cmd/snake-lab
fi

"$BIN/snake-server" --listen 127.0.0.1:0 --metrics 127.0.0.1:0 --data "$work/data" >"$work/out" 2>"$work/log" &
server=$!
until grep -qs '^listening on ' "$work/out"; do
	kill -0 $server 2>/dev/null && ((SECONDS < 600)) || fail "the server did not start: $(cat "$work/log")"
	sleep 0.1
done
address=$(sed -n 's/^listening on //p' "$work/out")
metrics=$(sed -n 's/.*msg="serving metrics" address=//p' "$work/log")

# sample prints seconds, players, rooms, goroutines, descriptors, and two sizes in MiB: the
# collector's goal, which is twice the live heap and does not swing, and resident memory.
sample() {
	curl -fsS --noproxy '*' --max-time 10 "http://$metrics/metrics" | awk -v at=$((SECONDS - began)) '
		{ m[$1] = $2 }
		END {
			if (!m["go_goroutines"] || !m["process_open_fds"] || !m["go_memstats_next_gc_bytes"]) exit 1
			printf "%7d %7d %5d %10d %11d %9.1f %8.1f\n", at, m["snakewire_players"], m["snakewire_rooms"], m["go_goroutines"],
				m["process_open_fds"], m["go_memstats_next_gc_bytes"] / 2^20, m["process_resident_memory_bytes"] / 2^20
		}' || fail "the server gives no metrics; its log ends: $(tail -n 20 "$work/log")"
}

began=$SECONDS
sleep 1
echo "seconds players rooms goroutines descriptors heap-goal resident"
row=$(sample)
echo "$row"
read -r _ _ rooms goroutines descriptors _ <<<"$row"

"$BIN/snake-lab" load "$address" --churn --players "$players" --duration "$((warm_up + duration))s" >"$work/report" 2>&1 &
load=$!
for ((n = 0; SECONDS - began < warm_up + duration; n++)); do
	kill -0 $load 2>/dev/null || fail "the load ended early: $(cat "$work/report")"
	row=$(sample)
	((SECONDS - began < warm_up)) || echo "$row" >>"$work/samples"
	((n % 30 > 0)) || echo "$row"
	sleep 2
done
wait $load || fail "$(cat "$work/report")"

deadline=$((SECONDS + lapse_within))
while row=$(sample) && read -r _ now_players now_rooms now_goroutines now_descriptors _ <<<"$row"; do
	((now_players > 0 || now_rooms > rooms || now_goroutines > goroutines || now_descriptors > descriptors)) || break
	((SECONDS < deadline)) || fail "something is still held, $lapse_within s after the last player left:"$'\n'"$row"
	sleep 2
done
[[ -n $row ]] || exit 1
echo "$row"
cat "$work/report"

awk -v percent=$slack_percent -v slack=$slack_mib '
	{ heap[NR] = $6; resident[NR] = $7 }
	function flat(what, sizes,    third, i, first, last) {
		third = int(NR / 3)
		for (i = 1; i <= third; i++) { first += sizes[i] / third; last += sizes[NR + 1 - i] / third }
		printf "%s: %.1f MiB in the first third, %.1f MiB in the last\n", what, first, last
		return third > 0 && last <= first * (1 + percent / 100) + slack
	}
	END { exit flat("heap goal", heap) + flat("resident", resident) < 2 }' "$work/samples" || fail "memory grew"
if grep -m 5 'level=ERROR' "$work/log"; then fail "the server logged errors"; fi
kill -TERM $server
wait $server || fail "the server did not stop cleanly"
echo "ok: $goroutines goroutines and $descriptors descriptors before, $now_goroutines and $now_descriptors after, and flat memory"
