# shellcheck shell=sh
# Moves a test from $source, the top of the source, to an empty folder, $scratch, which goes when the test ends.
# shellcheck disable=SC2034 # the tests use it
source=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

fail() { echo "FAILED: $*" >&2 && exit 1; }
quietly() { "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2 && fail "$*"; }; }
source_version() { sed -n 's/.*define PS_VERSION "\(.*\)"/\1/p' "$source/include/puzzlesearch/status.h"; }
