#!/bin/sh
# usage: exports.sh DLL. It exports the functions that the headers declare, and no others of the library.
set -eu
grep -h --exclude=mpi.h '^PS_API' include/puzzlesearch/*.h lib/base/private.h | grep -Eo 'psi?_[a-z0-9_]*\(' | tr -d '(' | sort -u >"$1.declared"
objdump -p "$1" | sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/^\t.* //p' | grep '^psi*_' | sort | diff "$1.declared" -
