#!/bin/sh
# The libraries use no compiler's extension outside lib/base/compiler.h. This finds those that are words; `make
# typecheck` finds those that are syntax, by -Wpedantic.
set -eu

extensions() {
    awk '
    /^#(if|elif)/ || /^#define PS_API/ { next }
    { code = " " $0; gsub(/__(VA_ARGS__|FILE__|LINE__|func__|m128i)/, "", code) }
    code ~ /[^A-Za-z0-9_](__[A-Za-z]|(asm|typeof|_Pragma) *(volatile *)?\()|^ *# *pragma/ { print FILENAME ":" FNR ": " $0 }' "$@"
}

for sample in 'n = __builtin_ctz(n);' '__attribute__((cold))' '#pragma GCC unroll 4' 'asm volatile("");' 'typeof(a) b;' \
    'unsigned __int128 wide;'; do
    [ "$(echo "$sample" | extensions)" ] || { echo "missed: $sample" >&2 && exit 1; }
done

# shellcheck disable=SC2046 # no name has a space
found=$(extensions $(find include lib mpi -name '*.[ch]' ! -path lib/base/compiler.h))
[ -z "$found" ] || { printf 'These belong behind a name in lib/base/compiler.h:\n%s\n' "$found" >&2 && exit 1; }
echo "extensions: none outside compiler.h"
