#!/bin/bash
# Checks the release that .ci/run has built for every platform, and plays from the .deb outside the checkout.
# shellcheck source=.ci/lib.sh
source "$(dirname "$0")/../lib.sh"

version=$RELEASE_VERSION
arch=$(go env GOARCH)
dist=$BIN/dist
cd "$WORK"

(cd "$dist" && sha256sum --quiet --check SHA256SUMS)
expect "six archives and two packages have checksums" 8 "$(wc -l <"$dist/SHA256SUMS")"
for platform in {linux,darwin,windows}_{amd64,arm64}; do
	name=snakewire_${version}_$platform suffix=
	case $platform in
	windows_*) unzip -q "$dist/$name.zip" && suffix=.exe ;;
	*) tar -xf "$dist/$name.tar.gz" ;;
	esac
	for program in snake-{client,server,lab}; do
		built=$(go version -m "$name/$program$suffix" | awk -F= '/GOOS=/ { os = $2 } /GOARCH=/ { arch = $2 } END { print os "_" arch }')
		[[ $built == "$platform" ]] || fail "$name has a $program for '$built'"
	done
	echo "ok: $name"
done

deb=$dist/snakewire_${version}_linux_$arch.deb
dpkg-deb --raw-extract "$deb" root
expect "the package" "snakewire $version $arch" "$(dpkg-deb --show --showformat '${Package} ${Version} ${Architecture}' "$deb")"
expect "an upgrade keeps the config" /etc/snakewire/server.toml "$(cat root/DEBIAN/conffiles)"
for script in postinst prerm postrm; do sh -n root/DEBIAN/$script; done
for program in snake-{client,server,lab}; do
	expect "$program's version" "$program v$version" "$(root/usr/bin/$program --version)"
done

# The unit's own commands run here, with its paths moved into the unpacked package.
unit=snakewire.service
sed -E "s#([= ])(/usr/bin/snake|/etc/snakewire|/var/lib/snakewire)#\1$WORK/root\2#g" root/usr/lib/systemd/system/$unit >$unit
if command -v systemd-analyze >/dev/null; then
	expect "systemd finds no fault in the unit" "" "$(systemd-analyze verify --man=no "$WORK/$unit" 2>&1)"
	systemd-analyze security --offline=true --threshold=20 "$WORK/$unit" | tail -n 1
fi
read -ra start < <(sed -n 's/^ExecStart=//p' $unit)

add_host box
chmod 755 "$WORK"
install -d -o nobody -m 0700 root/var/lib/snakewire
unprivileged=(setpriv --reuid nobody --regid nogroup --clear-groups --no-new-privs env -i)
SERVER_LOG=$WORK/server.log
ip netns exec "$(ns box)" "${unprivileged[@]}" "${start[@]}" >"$SERVER_LOG" 2>&1 &
SERVER_PID=$!
wait_for "the packaged server" server_is_ready

report=$(on box timeout 30 root/usr/bin/snake-client localhost --room arena --bot normal --headless --ticks 40 --json)
expect "the packaged client plays" "40 0 udp" "$(jq -r '"\(.ticks) \(.desyncs) \(.transport)"' <<<"$report")"

rooms() { "${unprivileged[@]}" root/usr/bin/snake-server admin rooms --data "$WORK/root/var/lib/snakewire" --json | jq -r '.[].name'; }
has_room() { rooms | grep -qx "$1"; }
wait_for "admin to list the arena" has_room arena
printf '[[rooms]]\nname = "league"\n' >>root/etc/snakewire/server.toml
sed -n 's/^ExecReload=//p' $unit | MAINPID=$SERVER_PID "$BASH" -e >/dev/null
wait_for "a reload to bring a new room" has_room league

on box root/usr/bin/snake-client localhost --room league --bot normal --headless --ticks 40 --json >restarted.json &
player=$!
has_player() { "${unprivileged[@]}" root/usr/bin/snake-server admin rooms --data "$WORK/root/var/lib/snakewire" --json | jq -e 'any(.name == "league" and .phase == "playing")' >/dev/null; }
wait_for "a match" has_player
kill -s "$(sed -n 's/^RestartKillSignal=SIG//p' $unit)" $SERVER_PID
wait $SERVER_PID || fail "the server did not suspend cleanly: $(cat "$SERVER_LOG")"
ip netns exec "$(ns box)" "${unprivileged[@]}" "${start[@]}" >"$SERVER_LOG" 2>&1 &
SERVER_PID=$!
wait $player || fail "the player did not come through the restart"
grep -q resumed "$SERVER_LOG" || fail "no room was resumed: $(cat "$SERVER_LOG")"
expect "the unit's restart costs a pause" "1 0" "$(jq -r '"\(.matches) \(.desyncs)"' restarted.json)"
kill -TERM $SERVER_PID
wait $SERVER_PID || fail "the server did not stop cleanly: $(cat "$SERVER_LOG")"
echo "ok: admin, reload, restart and stop"
