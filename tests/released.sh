#!/bin/sh
# A program that was compiled against release 1.0.0 runs on today's shared library, and loads that release's files.
set -eu

[ -e "$BUILD/libpuzzlesearch.so.1" ] || { echo "released: skipped, as this platform has no libpuzzlesearch.so.1" && exit; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# It is linked against a library with that release's symbols and no code, so it asks for them as it did then.
grep -o 'ps_[a-z_]*(' tests/fixtures/1.0.0/puzzlesearch.h | sort -u | sed 's/.*/void &void) {}/' >"$scratch/stub.c"
echo 'PUZZLESEARCH_1.0 { global: ps_*; };' >"$scratch/stub.map"
"${CC:-cc}" -shared -fPIC -Wl,-soname,libpuzzlesearch.so.1,--version-script,"$scratch/stub.map" "$scratch/stub.c" \
    -o "$scratch/libpuzzlesearch.so"
"${CC:-cc}" -std=c11 -Itests/fixtures/1.0.0 tests/packaging/released.c -L"$scratch" -lpuzzlesearch -Wl,-z,now -o "$scratch/released"
LD_LIBRARY_PATH=$BUILD "$scratch/released" "$scratch/table"
echo "released: a program for 1.0.0 runs unchanged"
