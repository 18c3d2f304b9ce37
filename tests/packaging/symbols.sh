#!/bin/sh
# What the default build of the libraries in $BUILD exports, imports and keeps.
set -eu
shared=$BUILD/libpuzzlesearch.so static=$BUILD/libpuzzlesearch.a

# expect_none FAULT NAMES
expect_none() { [ -z "$2" ] || { printf '%s:\n%s\n' "$1" "$2" >&2 && exit 1; }; }
names() { nm --format=just-symbols "$@" | sed 's/@.*//' | grep . | sort -u; }

declared=$(grep -h --exclude=mpi.h '^PS_API' include/puzzlesearch/*.h lib/base/private.h | grep -Eo 'psi?_[a-z0-9_]*\(' | tr -d '(' | sort -u)
exported=$(names -D --defined-only "$shared" | grep -v '^PUZZLESEARCH_')
expect_none "declared or exported, but not both" "$(printf '%s\n' "$declared" "$exported" | sort | uniq -u)"

expect_none "exported without a version" "$(nm -D --defined-only "$shared" | grep ' ps_' | grep -v @@PUZZLESEARCH_)"

expect_none "global in the archive, but neither public nor psi_" \
    "$(names -g --defined-only "$static" | grep -v '^psi_' | grep -vxF "$declared")"

noisy='v?[fd]?printf|f?puts|f?putc(har)?|fwrite|perror|v?(err|warn)x?|error|v?syslog|stdout|stderr'
fatal='(quick_)?exit|Exit|abort|assert_fail|raise|kill|(sig)?longjmp'
expect_none "imported, but prints, exits or aborts" "$(names -D -u "$shared" | grep -Ex "_*($noisy|$fatal)(_chk)?")"

expect_none "a mutable global" "$(objdump -t "$static" | grep -E ' O \.(data|bss)' | grep -v '\.rel\.ro')"

expect_none "needed beside libc, libm and threads" \
    "$(objdump -p "$shared" | grep NEEDED | grep -Ev ' (lib(c|m|pthread)\.so|ld-)')"

objdump -p "$shared" | grep -q 'SONAME *libpuzzlesearch\.so\.1$' || expect_none "wrong soname" "$shared"
echo "$(echo "$exported" | wc -l) functions exported, all declared"
