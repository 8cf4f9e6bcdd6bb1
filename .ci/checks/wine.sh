#!/bin/bash
# The Windows programs under Debian's Wine, on a LAN with a Linux machine. It needs root.
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

WAIT_SECONDS=60
WINE=/usr/lib/wine/wine64
FILES=$WORK/wine/drive_c/users/root/AppData/Local/snakewire
# Packages, and which of their tests to run.
declare -A TESTED=([./internal/sys/userfile]=Scanner [./internal/transport/bind]=. [./internal/transport/udp]=.)

# Two lines differ from a release. Wine 8 lacks the ioctl SIO_UDP_NETRESET, without which Go opens no
# UDP socket. And its console knows no escape sequences, so the picture goes around it, to the file
# $PICTURE. Keys, modes and the window's size do go through the console.
build() {
	local net console=$PWD/internal/ui/terminal/console_windows.go
	net=$(go env GOROOT)/src/net/fd_windows.go
	sed 's/windows\.SIO_UDP_NETRESET/syscall.SIO_UDP_CONNRESET/' "$net" >"$WORK/net.go"
	sed 's/os\.Stdout\.Write/picture.Write/; $a var picture, _ = os.OpenFile(os.Getenv("PICTURE"), os.O_WRONLY, 0)' "$console" >"$WORK/console.go"
	jq -n '{Replace: $ARGS.named}' --arg "$net" "$WORK/net.go" --arg "$console" "$WORK/console.go" >"$WORK/overlay.json"
	# The flags are those of the release check, whose compiled packages are then of use.
	export GOOS=windows GOARCH=amd64 CGO_ENABLED=0 GOGC=400 GOFLAGS="'-gcflags=all=-l -dwarf=false'"
	go build -trimpath -overlay "$WORK/overlay.json" -o "$WORK/exe/" ./cmd/snake-client ./cmd/snake-server
	go test -c -vet=off -trimpath -overlay "$WORK/overlay.json" -o "$WORK/exe/" "${!TESTED[@]}"
}

windows() {
	on pc env -u SSH_CONNECTION WINEPREFIX="$WORK/wine" TMPDIR="$WORK" USER=root \
		WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= LANG=C.UTF-8 "$@"
}
wine() { windows timeout "$WAIT_SECONDS" "$WINE" "$WORK/exe/$1.exe" "${@:2}" </dev/null; }

set_up_wine() {
	need_packages wine wine64 binutils-mingw-w64-x86-64
	mkdir "$WORK/wine"
	windows /usr/lib/wine/wineserver64 --persistent
	windows "$WINE" wineboot --init >"$WORK/wineboot.log" 2>&1 || fail "$(cat "$WORK/wineboot.log")"
	# Go takes its random numbers from a library that Wine 8 lacks.
	echo 'EXPORTS ProcessPrng = advapi32.SystemFunction036' >"$WORK/random.def"
	x86_64-w64-mingw32-ld --shared -e 0 -o "$WORK/wine/drive_c/windows/system32/bcryptprimitives.dll" "$WORK/random.def"
}

terminal() { tmux -S "$WORK/tmux" "$@"; }
screen() { terminal capture-pane -p; }
press() { terminal send-keys "$@"; }
screen_has() { [[ $(screen) == *"$1"* ]]; }
on_screen() { (wait_for "$@") || fail "$(screen)"; }
see() { on_screen "\"$1\"" screen_has "$1"; }
# row [N] prints the label of the selected row, or of the Nth after it.
row() { screen | grep -A"${1:-0}" '▸' | tail -1 | sed -E 's/^.*▸//; s/^ +//; s/  .*//'; }
row_is_not() { [[ $(row) != @("$1"|) ]]; }

down() {
	local was
	was=$(row)
	press Down
	on_screen "the cursor to leave \"$was\"" row_is_not "$was"
}

# choose LABEL goes down a menu to the row that starts so, and presses Enter.
choose() {
	see "$1"
	for _ in {1..30}; do
		[[ $(row) != "$1"* ]] || { press Enter && return; }
		down
	done
	fail "the cursor never reached \"$1\": $(screen)"
}

add_switch lan
add_host pc linux
plug pc eth0 lan 192.168.1.10/24
plug linux eth0 lan 192.168.1.20/24
(build) &
building=$!
umask 022
set_up_wine
wait "$building"
echo "ready after $SECONDS s"

for package in "${!TESTED[@]}"; do
	wine "${package##*/}.test" -test.run "${TESTED[$package]}" >"$WORK/test.log" 2>&1 || fail "$(cat "$WORK/test.log")"
	echo "ok: the tests of $package"
done

# The window has an odd size, so that the picture shows whether the client learnt it.
windows tmux -u -f /dev/null -S "$WORK/tmux" set -g remain-on-exit on \; new-session -d -x 93 -y 31 \
	"PICTURE=Z:\$(tty) $WINE $WORK/exe/snake-client.exe; echo exit status \$?; sleep infinity"
see Quit
next=$(row 1)
down
expect "an arrow moves by one row" "$next" "$(row)"

choose Settings
see "What others see"
expect "the picture fills the window" "31 91" "$(screen | grep -n 'Esc back' | cut -d: -f1) $(screen | sed -n 2p | grep -o ─ | wc -l)"
press -l 'Zoë Жукx'
press BSpace
choose Done
name_is_saved() { grep -qs 'name = "Zoë Жук"' "$FILES/settings.toml"; }
on_screen "the name to be saved" name_is_saved
echo "ok: a name is typed"

choose "Play now"
see "Esc pause"
press p
see Paused
choose Leave
echo "ok: the first game"

choose "Set up a game"
see Players
press Enter
see "Esc pause"
is_recorded() { compgen -G "$FILES/replays/*" >/dev/null; }
on_screen "the match to be recorded" is_recorded
press p
see Paused
choose Leave
see "Wrap edges"
press Escape
echo "ok: a solo game, on a server of its own"

games() { jq -r 'map("\(.name)=\(.address)") | join(" ")'; }
linux_finds() { [[ $(on linux "$BIN/snake-client" discover --json | games) == "$1" ]]; }
played() { jq -r '"\(.ticks >= 20) \(.transport)"'; }

# Another program has the usual port, on IPv4 alone.
serve pc --listen 127.0.0.1:7777
choose "Host a game"
see "this network"
press Enter
see "I am ready"
see 192.168.1.10:
address=$(screen | grep -om1 '192\.168\.1\.10:[0-9]*')
[[ $address != *:7777 ]] || fail "the host shares its port with another program"
wait_for "Linux to find the game" linux_finds "Zoë Жук's game=$address"
# Wine turns an access list into a mode.
others_may() { stat -c %A "$1" | cut -c8; }
expect "others may read a replay, but not a key" "r -" "$(others_may "$FILES"/replays/*) $(others_may "$FILES/player.key")"
press i
see "Copied"
press c C-v Enter
invite_is_in_chat() { [[ $(screen | sed -n '/── Chat/,$p') == *snk1* ]]; }
on_screen "the invite in the chat" invite_is_in_chat
echo "ok: an invite is copied and pasted"
on linux timeout "$WAIT_SECONDS" "$BIN/snake-client" "$address" --name tux --headless --bot easy --ticks 20 --json >"$WORK/guest.json" &
guest=$!
see tux
press r
wait "$guest" || fail "the guest could not play: $(screen)"
expect "Linux plays in a game that Windows hosts" "true udp" "$(played <"$WORK/guest.json")"
# The host may not yet know that the guest has gone. A second Ctrl-C overrides its warning.
press C-c
quits_or_warns() { screen_has "exit status" || screen_has "You are the host"; }
on_screen "the client to quit" quits_or_warns
screen_has "exit status" || press C-c
see "exit status 0"

serve linux --lan --name "Tux's"
windows_finds() { [[ $(wine snake-client discover --json | games) == "Tux's=192.168.1.20:7777" ]]; }
wait_for "Windows to find the game" windows_finds
expect "Windows plays on a Linux server" "true udp" "$(wine snake-client 192.168.1.20 --room arena --headless --bot easy --ticks 20 --json | played)"
terminal respawn-pane -k
choose "Find LAN games"
choose "Tux's"
choose arena
see "Zoë Жук"
see "Esc menu"
echo "ok: Windows finds a game and joins it, with the name that it saved"

wine snake-server --listen :7800 --data "Z:$WORK/data" >"$WORK/server.log" 2>&1 &
wait_for "the server on Windows" grep -qs '^listening on ' "$WORK/server.log"
expect "Linux plays on a Windows server" "true udp" \
	"$(on linux timeout "$WAIT_SECONDS" "$BIN/snake-client" 192.168.1.10:7800 --room arena --headless --bot easy --ticks 20 --json | played)"
