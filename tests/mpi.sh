#!/bin/sh
# Runs the MPI library's tests, and its example, on 1, 2 and 3 processes.
set -eu

skip() { echo "SKIPPED the MPI tests: $1" && exit 0; }
[ "${MPI_LAUNCHER-}" ] || skip "pkg-config finds no MPI, which 'make deps' installs"
command -v "${MPI_LAUNCHER%% *}" >/dev/null || skip "there is no $MPI_LAUNCHER"
if $MPI_LAUNCHER --version 2>&1 | grep -Eq 'Open ?(MPI|RTE)'; then
    [ "$(id -u)" != 0 ] || [ "${OMPI_ALLOW_RUN_AS_ROOT-}" ] || skip "Open MPI does not run as root"
    MPI_LAUNCHER="$MPI_LAUNCHER --oversubscribe"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export MPIEXEC_TIMEOUT=120 # a hang is a failure

fail() { echo "mpi: on $processes processes: $1" >&2 && exit 1; }
launch() { $MPI_LAUNCHER -n "$processes" "$@" </dev/null; }

# OEIS A092113
stacks='40320 stacks, by flips: 1 7 42 251 1191 4281 10561 15011 8520 455'

for processes in 1 2 3; do
    launch "$BUILD/tests/mpi/collective" "$scratch/work" || fail "tests/mpi/collective.c failed"
    [ "$(launch "$BUILD/examples/mpi/pancakes" 8)" = "$stacks" ] || fail "wrong layers in memory"
    [ "$(launch "$BUILD/examples/mpi/pancakes" 8 "$scratch/work")" = "$stacks" ] || fail "wrong layers on disk"
    [ -z "$(ls "$scratch/work")" ] || fail "files were left behind"
done
echo "mpi: passed on 1, 2 and 3 processes"
