# shellcheck shell=bash
# Runs before each page's commands.
set -euo pipefail
PATH=$GOBIN:$PROGRAMS:$PATH
ip link set lo up
go telemetry off # or a process of Go's outlives the script

# tested_in PATH TEXT: the test in that file or folder runs the command, as TEXT.
tested_in() { grep -rqF -e "$2" "$1"; }

# with_invite LOG COMMAND...: run it with the invite that a host prints to LOG in place of INVITE.
with_invite() {
	until grep -qs '^croupier join' "$1"; do sleep 0.1; done
	local invite
	invite=$(sed -n 's/^croupier join //p' "$1")
	shift
	"${@/#INVITE/$invite}"
}

# seated FOLDER...: wait until each of those nodes has sat down.
seated() {
	for folder; do
		until croupier hand --dir "$folder"; do sleep 0.1; done
	done
}

# host COMMAND...: open a table of one hand, at which a bot plays.
host() {
	seats=$(mktemp -dp "$HOME")
	"$@" --dir "$seats/ann" --hands 1 --yes --auto > "$seats/log" &
	host_pid=$!
}

# guests COMMAND...: two bots join that table, and all three must end clean.
guests() {
	with_invite "$seats/log" "$@" --dir "$seats/bob" --yes --auto &
	with_invite "$seats/log" "$@" --dir "$seats/cy" --yes --auto
	wait $!
	wait "$host_pid"
}

set -x
