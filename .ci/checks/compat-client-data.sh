#!/bin/bash
# A client is upgraded. The new one takes the old one's home, and has the same settings, theme,
# history, replays, keys, known servers and seat.
# shellcheck source=.ci/compat.sh
source .ci/compat.sh

config=$WORK/homes/ada/config/snakewire data=$WORK/homes/ada/data/snakewire
MODES=(classic arena royale trails)
start_server site old --listen 127.0.0.1:7777 --tick 50ms
start_server second old --listen 127.0.0.1:7778

for mode in "${MODES[@]}"; do
	start_bot "$mode" old --solo --mode "$mode" --ticks 150 --record "$WORK/$mode.snake"
done

# Every colour of this theme is different, so each can be found on the screen.
mkdir -p "$config/themes"
{
	echo 'version = 1
base = "light"
ascii = false
patterns = true
snakes = [{ name = "moss", colour = "#7fb069" }, { name = "amber", colour = "#e6aa68" }]
teams = [{ name = "north", colour = "#c01" }, { name = "south", colour = "#0c1" }, { name = "east", colour = "#10c" }, { name = "west", colour = "#cc1" }]
[colours]'
	n=0
	for part in background panel floor chequer wall border text dim accent good warning danger mine food grow shrink ghost; do
		printf '%s = "#%02x4d63"\n' $part $((++n * 14))
	done
} >"$config/themes/mine.toml"

# change LABEL… takes the next value of each row.
change() {
	local label
	for label; do
		go_to ada "$label"
		press ada Right
	done
}

# back_to_title waits for the screen, since a key straight after Esc would be read as Alt and that key.
back_to_title() {
	press ada Escape
	see ada "Find LAN games"
}

# The old client stores a choice on every page.
open_screen ada old --theme mine
choose ada Settings
go_to ada Name
press ada C-u "Ada L"
change Colour Bell "Less motion" Mouse
choose ada "Change keys"
choose ada Pause
see ada "Press the key"
press ada z
see ada "Pause Z"
press ada Escape
see ada "Less motion"
back_to_title
choose ada "Set up a game"
change Mode Map Speed "Bot skill" Rounds Teams Food Pickups "Wrap edges" Hunger "Time limit"
choose ada Play
see ada "X replay"
close_screen ada
sed -i 's/^theme = .*/theme = "mine"/' "$config/settings.toml"
open_screen ada old 127.0.0.1:7777
see ada "Quick play"
close_screen ada
grep -q '^\[\[best\]\]' "$data/history.toml" || fail "the old client stored no personal best"
# Nobody steered, and a best of 0 would look the same as one that was lost.
sed -i 's/ score = .*/ score = 41/; s/ longest = .*/ longest = 17/; s/ wins = .*/ wins = 3/' "$data/history.toml"

# rows prints each "Label ‹ value ›" on the screen.
rows() { screen_text ada | grep -oP '[A-Z][a-z ]+ ‹ [^›]+ ›'; }

# theme_colours prints those of the theme's [colours] that are on the screen.
theme_colours() { terminal ada capture-pane -p -e | grep -oE '8;2;[0-9]+;77;99' | sort -u; }

# pages SIDE prints what that side shows of the stored choices.
pages() {
	open_screen ada "$1"
	see ada "Your best score is 41"
	choose ada Settings
	see ada "Name Ada L"
	see ada "Esc back"
	rows
	theme_colours
	choose ada "Change keys"
	see ada "Pause Z P Space"
	press ada Escape
	see ada "Less motion"
	back_to_title
	choose ada "Set up a game"
	see ada "Time limit"
	see ada "Esc back"
	rows
	back_to_title
	choose ada "Join a server"
	see ada 127.0.0.1:7777
	back_to_title
	choose ada Replays
	see ada ".snake"
	screen_text ada | grep -oE '[A-Z][a-z]{2} [0-9]+ [0-9:]+ .*'
	close_screen ada

	# The first picture of a replay is always the same.
	open_screen ada "$1" replay "$WORK/arena.snake"
	see ada "replay 0:"
	press ada z Home
	see ada paused
	theme_colours | sed 's/^/board /'
	close_screen ada
}

for mode in "${MODES[@]}"; do finish_bot "$mode"; done
for replay in "$WORK"/*.snake "$data"/replays/*.snake; do
	old=$(client ada old replay "$replay" --verify --json)
	new=$(client ada new replay "$replay" --verify --json) || fail "the new client refuses the old one's replay ${replay##*/}"
	includes "the replay ${replay##*/} plays the same" "$(json_values <<<"$old")" "$(json_values <<<"$new")"
done

pages old >"$WORK/old.pages"
history=$(<"$data/history.toml") settings=$(<"$config/settings.toml")
pages new >"$WORK/new.pages"
includes "the screens show the same settings, theme, history and replays" "$(<"$WORK/old.pages")" "$(<"$WORK/new.pages")"

open_screen ada new 127.0.0.1:7778
see ada "Quick play"
close_screen ada
includes "the history is whole after the new client has added to it" \
	"${history/'["127'/'["127.0.0.1:7778", "127'}" "$(<"$data/history.toml")"
includes "the settings are whole" "$settings" "$(<"$config/settings.toml")"

# A client that was killed gets its seat back with its ticket, whichever room it asks for.
seat() { admin site players --json | jq -c 'map({session, player, room})'; }
has_ticket() { compgen -G "$WORK/homes/ada/state/snakewire/tickets/*.ticket" >/dev/null; }
start_bot ada old 127.0.0.1:7777 --room arena
wait_for "the old client's seat" is_in_room site ada arena
wait_for "its ticket" has_ticket
before=$(seat)
kill -KILL "${client_pid[ada]}"
wait "${client_pid[ada]}" 2>/dev/null || true
wait_for "the server to miss it" admin_lists site players 'all(.away)'
start_bot ada new 127.0.0.1:7777 --room carousel
wait_for "the new client" admin_lists site players 'any(.room != "" and (.away | not))'
expect "the ticket gets the seat back" "$before" "$(seat)"
kill -TERM "${client_pid[ada]}"
wait "${client_pid[ada]}"

start_bot ada new 127.0.0.1:7778 --room arena
wait_for "the new client" is_in_room second ada arena
expect "the player's key is the same" "$(jq -r '.[0].player' <<<"$before")" "$(admin second players --json | jq -r '.[0].player')"

stop_server site

# The new client has never met this server, so only the old one's record can make it refuse.
start_server known old --listen 127.0.0.1:7779
client ada old 127.0.0.1:7779 --headless --ticks 1 >/dev/null
stop_server known
start_server impostor old --listen 127.0.0.1:7779
refusal=$(client ada new 127.0.0.1:7779 --headless --ticks 1 2>&1) && fail "the new client has forgotten a known server's key"
[[ $refusal == *"has changed"* ]] || fail "a changed key gave: $refusal"
echo "ok: a known server's key is remembered"

# A guest refuses a game whose key has changed.
for side in old new; do
	open_screen ada $side
	host_lan_game ada $side
	see ada "I am ready"
	start_bot guest old 127.0.0.1:7777 --room "Ada L's game" --ticks 1
	choose ada "I am ready"
	finish_bot guest
	close_screen ada
done
echo "ok: hosted games have the same key"
