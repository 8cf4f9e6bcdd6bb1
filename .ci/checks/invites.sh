#!/bin/bash
# Who gets into a game that a player hosts, and where an invite leads. Ada and Bob share a LAN,
# and Cy is beyond a router that forwards everything and has no UPnP or NAT-PMP.
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"
WAIT_SECONDS=60

add_switch home
add_switch away
add_host ada bob cy router
plug ada eth0 home 192.168.1.10/24 2001:db8:1::10/64
plug bob eth0 home 192.168.1.20/24 2001:db8:1::20/64
plug router eth0 home 192.168.1.1/24 2001:db8:1::1/64
plug router eth1 away 2001:db8:2::1/64
# In Cy's home, Ada's LAN address is another server's.
plug cy eth0 away 192.168.1.10/24 2001:db8:2::30/64
on router sh -c 'echo 1 >/proc/sys/net/ipv6/conf/all/forwarding'
on ada ip route add default via 2001:db8:1::1
on cy ip route add default via 2001:db8:2::1
serve cy

client() { on "$1" timeout "$WAIT_SECONDS" "$BIN/snake-client" --name "$1" "${@:2}" 2>&1; }
plays() { client "$@" --headless --bot easy --ticks 5 --json | jq -e '.ticks == 5 and .transport == "udp"' >/dev/null || fail "$1 cannot play"; }

# refused WHAT CAUSE HOST ARGUMENT…
refused() {
	local said
	said=$(client "${@:3}" --headless --ticks 1) && fail "$1: it got in"
	[[ $said == *"$2"* ]] || fail "$1: $said"
	echo "ok: $1"
}

terminal() { tmux -S "$WORK/$1.tmux" "${@:2}"; }
screen_has() { [[ $(terminal "$1" capture-pane -p) == *"$2"* ]]; }
see() { (wait_for "\"$2\" on the screen of $1" screen_has "$1" "$2") || fail "$(terminal "$1" capture-pane -p)"; }

# open_screen HOST COMMAND…
open_screen() {
	on "$1" env LANG=C.UTF-8 tmux -u -f /dev/null -S "$WORK/$1.tmux" set -s set-clipboard on \; set -g default-terminal xterm-256color \; \
		set -g remain-on-exit on \; new-session -d -x 80 -y 24 "${@:2}"
}

has_clipboard() { terminal "$1" show-buffer >/dev/null 2>&1; }

# copy_invite HOST prints what the key puts on the clipboard.
copy_invite() {
	terminal "$1" send-keys i
	wait_for "the clipboard of $1" has_clipboard "$1"
	terminal "$1" show-buffer
	terminal "$1" delete-buffer
}

open_screen ada "$BIN/snake-client" host --internet --ssh :2222 --name Ada --room "A room with a long name" --mode arena --bot easy
see ada "No router answered"
see ada "to copy the invite"
invite=$(copy_invite ada)
[[ $invite =~ ^[a-z0-9]{40,100}$ ]] || fail "the invite is $invite"
terminal ada send-keys b r

plays cy "${invite:0:30}" "${invite:30}"
client cy rooms 192.168.1.10 >/dev/null
wait_for "the other server's log" grep -qw connected "$SERVER_LOG"
expect "the other server at the LAN address has met only whoever typed that" 1 "$(grep -cw connected "$SERVER_LOG")"
plays bob "<${invite^^}>"
echo "ok: the invite works from both homes"
plays bob 192.168.1.10
plays bob 2001:db8:1::10
echo "ok: on the LAN, quick play needs no invite"
refused "from outside, an address is not enough" "only guests with an invite" cy 2001:db8:1::10
refused "a damaged invite" "damaged" cy "${invite:0:50}"

ssh=(ssh -F none -o BatchMode=no -o IdentityFile=none -o IdentityAgent=none -o StrictHostKeyChecking=no -o UserKnownHostsFile=/dev/null -tt -p 2222)
said=$(on cy env TERM=xterm timeout "$WAIT_SECONDS" "${ssh[@]}" 2001:db8:1::10 2>&1 </dev/null) && fail "an SSH guest got in with no invite"
[[ $said == *"only guests with an invite"* ]] || fail "an SSH guest with no invite was told: $said"
echo "ok: from outside, SSH is not enough"

selects() { screen_has "$1" "▸ $2" || { terminal "$1" send-keys Down && sleep 0.3 && false; }; }
choose() { wait_for "$2 in the menu" selects "$@" && terminal "$1" send-keys Enter; }
opens_menu() { screen_has ada "Back to the match" || { terminal ada send-keys Escape && sleep 0.7 && false; }; }
wait_for "the menu" opens_menu
choose ada Invite
choose ada "Make a new invite"
see ada "The old one has ended"
refused "a new invite ends the old one" "has ended" cy "$invite"
renewed=$(copy_invite ada)
plays cy "$renewed"
secret=$(terminal ada capture-pane -p | grep -o 'invite-[a-z2-7]*' | head -n 1)
open_screen cy "${ssh[@]}" cyril@2001:db8:1::10 "$secret"
see cy cyril
echo "ok: the new invite works, by SSH too"
expect "no file holds an invite or its secret" "" "$(grep -rlsF -e "${invite:24:20}" -e "${renewed:24:20}" -e "${secret#invite-}" "$WORK")"

# A server with a password, and a room with another.
echo 'password = "sesame"' >"$WORK/locked.toml"
serve bob --listen :7000 --config "$WORK/locked.toml"
open_screen bob "$BIN/snake-client" localhost:7000 --server-password sesame --room den --password hush --name Bob
see bob "den (locked)"
invite=$(copy_invite bob)
terminal bob send-keys Escape
see bob "I am ready"
terminal bob send-keys r
plays router "$invite"
echo "ok: the invite to a locked room on a locked server opens both"

# Two machines on a bare cable have only link-local addresses. Eve gives up her match, which Dee then wins.
add_switch cable
add_host dee eve
plug dee eth0 cable
plug eve eth1 cable
on dee "$BIN/snake-client" host --headless --bot normal --name Dee 2>"$WORK/dee.err" >/dev/null &
wait_for "Dee's invite" grep -qs '^invite: ' "$WORK/dee.err"
client eve "$(sed -n 's/^invite: //p' "$WORK/dee.err")" --headless --bot normal --ticks 40 >/dev/null || fail "Eve cannot play over a bare cable"
has_results() { [[ $(client dee rooms 127.0.0.1) == *results* ]]; }
wait_for "the end of the match" has_results
open_screen dee "$BIN/snake-client" 127.0.0.1
see dee "Dee's game"
choose dee Leaderboard
see dee "1 Dee"
echo "ok: an invite works on a bare cable, and the game keeps scores"
