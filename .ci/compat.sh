# shellcheck shell=bash
# Shared by the compat checks, which compare two sides: "old" is a release from .ci/releases, and
# "new" is this checkout. They use only the built programs, so internal packages are free to change.

# shellcheck source=.ci/lib.sh
source .ci/lib.sh

: "${RELEASED:?run this check with .ci/run, which builds the release}"
declare -A bin=([old]=$RELEASED/bin [new]=$BIN) other=([old]=new [new]=old) client_pid server_pid
# These checks share the machine, and none of them measures speed.
WAIT_SECONDS=60
# Programs start on this host, unless a call sets HOST to another.
HOST=box
add_host box

# includes WHAT OLD NEW fails unless each line of OLD is a line of NEW. The new side may add lines.
includes() {
	local missing
	[[ -n $2 ]] || fail "$1: the old side gave nothing to compare"
	missing=$(grep -vxFf <(echo "$3") <<<"$2") || true
	[[ -z $missing ]] || fail "$1"$'\n'"the new side lacks:"$'\n'"$missing"
	echo "ok: $1 ($(wc -l <<<"$2"))"
}

# json_keys prints the path and type of each key in the JSON on its input.
json_keys() {
	jq -r 'paths as $path | "\($path | map(strings // "[]") | join(".")): \(getpath($path) | type)"' | sort -u
}

# json_values prints the path and value of each number, string and boolean in the JSON on its input.
json_values() { jq -r 'tostream | select(length == 2) | "\(.[0] | map(tostring) | join(".")) = \(.[1])"'; }

# start_server NAME SIDE FLAG… starts a server whose data folder is $WORK/NAME.
start_server() {
	BIN=${bin[$2]} serve "$HOST" --data "$WORK/$1" "${@:3}"
	server_pid[$1]=$SERVER_PID
	ln -sf "$SERVER_LOG" "$WORK/$1.log"
	echo "$2" >"$WORK/$1.side"
}

# stop_server NAME
stop_server() {
	kill -TERM "${server_pid[$1]}"
	wait "${server_pid[$1]}" || fail "the server $1 exited with status $?: $(cat "$WORK/$1.log")"
}

# admin SERVER ARGUMENT… uses the program that runs that server.
admin() { "${bin[$(<"$WORK/$1.side")]}/snake-server" admin --data "$WORK/$1" "${@:2}"; }

# admin_lists SERVER LIST CONDITION tests one of admin's lists with jq.
admin_lists() { admin "$1" "$2" --json | jq -e "$3" >/dev/null; }

# is_in_room SERVER PLAYER ROOM
is_in_room() { admin_lists "$1" players "any(.name == \"$2\" and .room == \"$3\" and (.away | not))"; }

# as_player NAME sets AS to a command prefix that runs a program with that player's home.
as_player() {
	local home=$WORK/homes/$1
	mkdir -p "$home"
	AS=(ip netns exec "$(ns "$HOST")" env -u NO_COLOR LANG=C.UTF-8 LC_ALL= COLORTERM=truecolor HOME="$home"
		XDG_CONFIG_HOME="$home/config" XDG_DATA_HOME="$home/data" XDG_STATE_HOME="$home/state")
}

# client PLAYER SIDE ARGUMENT… runs a client to its end.
client() {
	as_player "$1"
	"${AS[@]}" timeout "$WAIT_SECONDS" "${bin[$2]}/snake-client" "${@:3}"
}

# start_bot PLAYER SIDE ARGUMENT… starts a headless client. Without --ticks it plays until stop_bot.
start_bot() {
	as_player "$1"
	"${AS[@]}" "${bin[$2]}/snake-client" --name "$1" --headless --bot normal --json "${@:3}" \
		>"$WORK/$1.json" 2>"$WORK/$1.err" &
	client_pid[$1]=$!
}

has_exited() { ! kill -0 "$1" 2>/dev/null; }

# finish_bot PLAYER [CONDITION] waits for a headless client, which must have played with no desync.
finish_bot() {
	local condition=".ticks > 0 and .desyncs == 0 and (${2:-true})"
	wait_for "$1 to finish playing" has_exited "${client_pid[$1]}"
	wait "${client_pid[$1]}" || fail "$1 exited with status $?: $(cat "$WORK/$1.err")"
	jq -e "$condition" "$WORK/$1.json" >/dev/null || fail "$1: wanted $condition, got $(cat "$WORK/$1.json")"
}

# stop_bot PLAYER [CONDITION]
stop_bot() {
	kill -TERM "${client_pid[$1]}" 2>/dev/null || true
	finish_bot "$@"
}

# A room whose matches are short, so that its players soon have scores.
SPRINT_ROOM='
[[rooms]]
name = "sprint"
mode = "arena"
tick = "40ms"
bots = 0
time_limit = "2s"'

# The rest drives a client's screens in tmux. A player has one screen open at a time.

terminal() { tmux -S "$WORK/$1.tmux" "${@:2}"; }

# open_screen PLAYER SIDE ARGUMENT…
open_screen() {
	as_player "$1"
	rm -f "$WORK/$1.tmux"
	"${AS[@]}" tmux -u -f /dev/null -S "$WORK/$1.tmux" new-session -d -x 100 -y 50 \
		bash -c '"$@"; echo "exited with status $?"; sleep 600' - "${bin[$2]}/snake-client" "${@:3}"
}

# close_screen PLAYER
close_screen() {
	press "$1" C-c
	# A host may not yet know that its guest has gone. A second Ctrl-C overrides its warning.
	wait_on_screen "$1" "$1 to quit" quits_or_warns "$1"
	screen_has "$1" "exited with" || press "$1" C-c
	see "$1" "exited with status 0"
	terminal "$1" kill-server
}

quits_or_warns() { screen_has "$1" "exited with" || screen_has "$1" "You are the host"; }
press() { terminal "$1" send-keys "${@:2}"; }
screen_text() { terminal "$1" capture-pane -p | tr -s ' '; }
screen_has() { [[ $(screen_text "$1") == *"$2"* ]]; }

# wait_on_screen PLAYER WHAT COMMAND… is wait_for, but prints the screen if it fails.
wait_on_screen() { (wait_for "${@:2}") || { screen_text "$1" | uniq >&2 && exit 1; }; }

# see PLAYER TEXT waits for text on a screen, where a run of spaces counts as one.
see() { wait_on_screen "$1" "\"$2\" on the screen of $1" screen_has "$1" "$2"; }

selected_row() { screen_text "$1" | grep -m 1 -o '▸ .*' | cut -c -24; }
has_left_row() { [[ $(selected_row "$1") != "$2" ]]; }

# go_to PLAYER LABEL moves down a menu to a row, wherever a version has put it.
go_to() {
	local row
	see "$1" "$2"
	for _ in {1..40}; do
		row=$(selected_row "$1")
		[[ $row != "▸ ${2:0:16}"* ]] || return 0
		press "$1" Down
		wait_on_screen "$1" "the menu of $1 to move" has_left_row "$1" "$row"
	done
	fail "$1 cannot select \"$2\": $(screen_text "$1")"
}

# choose PLAYER LABEL
choose() {
	go_to "$1" "$2"
	press "$1" Enter
}

# host_lan_game SCREEN SIDE hosts a game for the LAN from the title screen.
host_lan_game() {
	if [[ $2 == old ]]; then
		choose "$1" "Host a LAN game"
	else
		choose "$1" "Host a game"
		choose "$1" "This network only"
	fi
}
