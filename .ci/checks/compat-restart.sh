#!/bin/bash
# Restarts a lone server under its players: new and released clients, a screen and SSH.
# shellcheck source=.ci/compat.sh
source .ci/compat.sh

address=127.0.0.1:7777
file=$WORK/lone/suspended.json.gz
start() { start_server lone new --listen $address --ssh 127.0.0.1:2222; }
logged() { grep -q "$1" "$WORK/lone.log" || fail "the log lacks \"$1\": $(cat "$WORK/lone.log")"; }
has_stopped() { wait "${server_pid[lone]}" || fail "the server exited with status $?: $(cat "$WORK/lone.log")"; }
is_playing() { admin_lists lone rooms "any(.name == \"$1\" and .phase == \"playing\")"; }
has_played() { [[ $(on box ss -Htni state established dport = :7777 | grep -oP 'data_segs_in:\K\d+' | sort -n | head -n 1) -gt 20 ]]; }

start
start_bot ada new $address --room den --mode arena --record "$WORK/ada.snake"
wait_for "the room" is_in_room lone ada den
start_bot bob old $address --room den
wait_for "the match" is_playing den
open_screen cy new $address --name cy --room den --watch
as_player di
"${AS[@]}" env TERM=xterm ssh -F /dev/null -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -o LogLevel=ERROR \
	-o PubkeyAuthentication=no -tt -p 2222 di@127.0.0.1 -- --room den < <(sleep 60 2>&-) >"$WORK/di.out" 2>&1 &
for name in ada bob cy di; do wait_for "$name to come" is_in_room lone $name den; done
wait_for "some ticks" has_played

expect "suspend says what it did" "suspended 1 room; start the server within 1 minute to go on" "$(admin lone suspend)"
expect "only the server's user can read the file" 600 "$(stat -c %a "$file")"
cp "$file" "$WORK/saved"
start # at once: the port and the folder must be free
for name in ada bob cy; do wait_for "$name to come back" is_in_room lone $name den; done
[[ ! -e $file ]] || fail "the file is still there"
wait_for "SSH to be told" grep -q "the server is restarting; connect again" "$WORK/di.out"
wait_for "more ticks" has_played
echo "ok: a released client comes through, and an SSH player is told"

# This is how the systemd unit restarts. The wait outlasts the refused dials that end a session.
kill -USR1 "${server_pid[lone]}"
has_stopped
see cy "The server is restarting"
see cy "0:54"
wait_for "the released client to give up" grep -q "has gone away" "$WORK/bob.err"
start
for name in ada cy; do wait_for "$name to come back" is_in_room lone $name den; done
wait_for "more ticks" has_played
stop_bot ada '.matches == 1 and .longest_pause_ms > 4000'
# A replay's states follow from its frames alone, so it verifies only if no tick was lost or played twice.
expect "the match went on from the same tick" "$(jq .ticks "$WORK/ada.json")" \
	"$(client ada new replay "$WORK/ada.snake" --verify --json | jq .ticks)"

kill -KILL "${server_pid[lone]}"
wait "${server_pid[lone]}" 2>/dev/null || true
see cy "Dialling again"
head -c -9 "$WORK/saved" >"$file"
start
logged "is set aside.*it is damaged"
[[ -e $file.unused && ! -e $file ]] || fail "the damaged file was not set aside"
see cy "▸ Join den again"
press cy Enter
wait_for "cy to make the room again" is_in_room lone cy den
echo "ok: after a crash the client dials on and offers its room; a damaged file is set aside"

admin lone suspend >/dev/null
cp internal/server/suspension/testdata/v1.json.gz "$file"
start
logged "is set aside.*stale"
see cy "Join den again"
echo "ok: a stale file is set aside"
close_screen cy
stop_server lone
