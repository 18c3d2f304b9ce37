#!/bin/sh
# usage: make port/clang-cl. CMake compiles the library with clang in the guise of Microsoft's compiler, against Wine's
# headers for Windows and its C library. MinGW's start-up code makes that a DLL, which is run under Wine.
set -eu
out=$BUILD/ports/clang-cl wine=/usr/include/wine/wine
scripts/deps clang llvm lld cmake libwine-dev gcc-mingw-w64-x86-64-win32 wine wine64
export WINEPREFIX="$out/wine" WINEDEBUG=-all

# Wine has two headers that Microsoft has not.
mkdir -p "$out/absent"
for header in unistd.h dirent.h; do echo '#error "not on Windows"' >"$out/absent/$header"; done
ln -sf "$(command -v clang)" "$out/clang-cl"
flags="/W3 /WX /GS- /Zl /DPS_BUILD_DLL /imsvc$out/absent /imsvc$wine/msvcrt /imsvc$wine/windows"

cmake -S . -B "$out" --log-level=WARNING -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$out/clang-cl" \
    -DCMAKE_C_FLAGS="$flags" -DCMAKE_BUILD_TYPE=Release -DCMAKE_RULE_MESSAGES=OFF \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
cmake --build "$out"
scripts/amalgamate "$out/amalgamation"
# shellcheck disable=SC2086 # a list of flags
"$out/clang-cl" /Zs $flags -- "$out/amalgamation/puzzlesearch.c"

# Microsoft's start-up code has two symbols that MinGW's lacks. The second is only a marker, and is never read.
clang --target=x86_64-w64-mingw32 -fuse-ld=lld -L"$(dirname "$(x86_64-w64-mingw32-gcc -print-libgcc-file-name)")" \
    -shared -o "$out/puzzlesearch.dll" -Wl,--whole-archive "$out/puzzlesearch.lib" -Wl,--no-whole-archive -lucrt \
    -Wl,--exclude-all-symbols,-Xlink=/alternatename:__chkstk=___chkstk_ms,-Xlink=/alternatename:_fltused=_tls_used
tests/ports/exports.sh "$out/puzzlesearch.dll"

x86_64-w64-mingw32-gcc -std=c11 -Iinclude -o "$out/paths.exe" tests/ports/paths.c "$out/puzzlesearch.dll"
"$BUILD/tests/ports/paths" >"$out/native.txt"
wine "$out/paths.exe" | diff --strip-trailing-cr "$out/native.txt" -
echo "clang-cl: the same $(wc -l <"$out/native.txt") paths"
