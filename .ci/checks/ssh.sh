#!/bin/bash
# Plays over SSH with OpenSSH's own client, on the loopback of a namespace. The client reads
# no config, key or agent but those made here.
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

most_bytes=4000
measured_seconds=20

add_host box
# The server's own locale and NO_COLOR must not reach its SSH players.
LC_ALL=C NO_COLOR=1 serve box --listen 127.0.0.1:7777 --ssh 127.0.0.1:2222
data=$(dirname "$SERVER_LOG")/data

ssh-keygen -q -t ed25519 -N '' -f "$WORK/key"
echo "[127.0.0.1]:2222 $(ssh-keygen -y -f "$data/ssh_host_key")" >"$WORK/known_hosts"
cat >"$WORK/config" <<END
Host keyed
	IdentityFile $WORK/key
Host guest
	IdentityFile none
Host *
	HostName 127.0.0.1
	Port 2222
	IdentitiesOnly yes
	IdentityAgent none
	StrictHostKeyChecking yes
	UserKnownHostsFile $WORK/known_hosts
	GlobalKnownHostsFile /dev/null
END

run_ssh() { on box env TERM=xterm-256color timeout 40 ssh -F "$WORK/config" "$@"; }
admin() { "$BIN/snake-server" admin --data "$data" "$@"; }
term() { on box env LANG=C.UTF-8 tmux -u -f /dev/null -S "$WORK/tmux" "$@"; }
shows() { term capture-pane -p -e -t "$1" | grep -q -- "$2"; }
is_in() { admin players --json | jq -e --arg name "$1" --arg room "$2" 'any(.name == $name and .room == $room)' >/dev/null; }
key_of() { admin players --json | jq -r --arg name "$1" '.[] | select(.name == $name) | .player // ""'; }

# window NAME ARGUMENT… runs ssh in a terminal of 80×24.
window() {
	term new-session -d -s "$1" -x 80 -y 24 bash -c \
		'(echo $BASHPID >"$0" && exec ssh "$@"); echo "status $?"; sleep 60' "$WORK/$1.pid" -F "$WORK/config" "${@:2}"
}

# refused WHAT STATUS WORDS ARGUMENT…
refused() {
	local said status=0
	said=$(run_ssh "${@:4}" 2>&1 </dev/null) || status=$?
	[[ $said == *"$3"* ]] || fail "$1: ssh said: $said"
	expect "$1" "$2" "$status"
}

refused "no terminal" 2 "add -t" -T guest
refused "no shell" 2 "no program can be run" -tt keyed -- id
refused "no other flag" 2 "not defined: --record" -tt keyed -- --record x
refused "no files" 255 "subsystem request failed" -s keyed sftp
refused "no dialling out" 255 "stdio forwarding failed" -W 127.0.0.1:7777 keyed
refused "no listening" 255 "forwarding failed" -N -o ExitOnForwardFailure=yes -R 127.0.0.1:7000:127.0.0.1:7777 keyed

# The arena has four snakes: this one, which runs in squares, and three bots.
{
	for ((i = 0; i < measured_seconds / 2; i++)); do
		for key in w d s a; do printf $key && sleep 0.5; done
	done
	printf '\003'
} | run_ssh -tt -v -E "$WORK/ssh.log" ada@keyed -- --room arena >/dev/null
rate=$(awk '/^Bytes per second/ { printf "%d", $7 }' "$WORK/ssh.log")
((rate > 500 && rate <= most_bytes)) || fail "a screen with 4 snakes took '$rate' bytes a second; the most is $most_bytes"
echo "ok: a screen with 4 snakes takes $rate bytes a second"

window ada -t ada@keyed -- --room arena --theme ascii
window bob bob@guest
wait_for "a guest's room list, with no prompt" shows bob carousel
wait_for "colour" shows bob '38;5;'
wait_for "Unicode" shows bob '─'
wait_for "ada in the arena" is_in ada arena
wait_for "ada's screen" shows ada ada
[[ -n $(key_of ada) ]] || fail "ada's key was not recognised"
expect "a guest has no key" "" "$(key_of bob)"

term send-keys -t bob Enter
wait_for "bob in the arena" is_in bob arena
frozen=$(<"$WORK/bob.pid")
kill -STOP "$frozen"
report=$(on box timeout 30 "$BIN/snake-client" 127.0.0.1 --name cat --room arena --headless --ticks 40 --json)
expect "a native client plays beside a frozen screen" "40 0" "$(jq -r '"\(.ticks) \(.desyncs)"' <<<"$report")"
kill -CONT "$frozen"

admin ban ada --reason "testing" >/dev/null
refused "a ban follows the key" 1 "banned" -tt eve@keyed

term send-keys -t bob C-c
wait_for "bob's shell" shows bob "status 0"
expect "the terminal is given back" 0 "$(term display-message -p -t bob '#{alternate_on}')"
