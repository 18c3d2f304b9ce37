"""Calls the shared library through ctypes: a ready-made puzzle, then one whose rules are in Python."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int, c_size_t, c_uint64, c_void_p
from typing import Callable, Iterable

Neighbors = ctypes.CFUNCTYPE(None, c_void_p, c_void_p, c_void_p)


class Space(ctypes.Structure):
    _fields_ = [
        ("state_size", c_size_t),
        ("context", c_void_p),
        ("neighbors", Neighbors),
        ("hash", c_void_p),
        ("equal", c_void_p),
        ("heuristic", c_void_p),
        ("is_goal", c_void_p),
        ("reversible", c_bool),
        ("predecessors", c_void_p),
        ("rank_count", c_uint64),
        ("rank", c_void_p),
        ("unrank", c_void_p),
        ("format", c_void_p),
        ("format_move", c_void_p),
        ("identity", c_uint64),
        ("reserved", c_uint64 * 16),
    ]


class Stats(ctypes.Structure):
    _fields_ = [
        ("expanded", c_uint64),
        ("generated", c_uint64),
        ("stored", c_uint64),
        ("reopened", c_uint64),
        ("peak_memory", c_size_t),
        ("seconds", c_double),
        ("lower_bound", c_double),
        ("fraction", c_double),
        ("reserved", c_uint64 * 8),
    ]


class Result(ctypes.Structure):
    _fields_ = [
        ("length", c_size_t),
        ("cost", c_double),
        ("states", c_void_p),
        ("moves", POINTER(c_int)),
        ("optimal", c_bool),
        ("state_size", c_size_t),
        ("stats", Stats),
        ("owner", c_void_p),
        ("reserved", c_uint64 * 8),
    ]


lib = ctypes.CDLL("libpuzzlesearch.so.1")
lib.ps_open_lock.argtypes = [POINTER(c_char_p), c_size_t, c_char_p]
lib.ps_emit.argtypes = [c_void_p, c_char_p, c_int, c_double]
lib.ps_edges_fail.argtypes = [c_void_p, c_char_p]
lib.ps_bfs.argtypes = [POINTER(Space), c_char_p, c_char_p, c_void_p, POINTER(Result)]
lib.ps_result_free.argtypes = [POINTER(Result)]
lib.ps_last_error.restype = c_char_p


def open_lock(deadends: list[str], target: str) -> int:
    codes = (c_char_p * len(deadends))(*(code.encode() for code in deadends))
    turns: int = lib.ps_open_lock(codes, len(deadends), target.encode())
    if turns < -1:
        raise ValueError(lib.ps_last_error().decode())
    return turns


def solve(start: bytes, goal: bytes, moves: Callable[[bytes], Iterable[tuple[int, bytes]]]) -> list[int]:
    """The labels of the fewest moves from start to goal. `moves` gives (label, next state) pairs."""

    def sized(state: bytes) -> bytes:
        if len(state) != len(start):
            raise ValueError(f"{state!r} is not {len(start)} bytes")
        return state

    def neighbors(state: int, out: int, _context: int) -> None:
        try:
            for label, after in moves(ctypes.string_at(state, len(start))):
                lib.ps_emit(out, sized(after), label, 1)
        except BaseException as error:  # ctypes would print it and carry on, with moves missing
            lib.ps_edges_fail(out, repr(error).encode())

    space = Space(state_size=len(start), neighbors=Neighbors(neighbors))
    result = Result()
    try:
        if lib.ps_bfs(space, start, sized(goal), None, result) != 0:
            raise RuntimeError(lib.ps_last_error().decode())
        return list(result.moves[: result.length])
    finally:
        lib.ps_result_free(result)


def flips(stack: bytes) -> Iterable[tuple[int, bytes]]:
    for count in range(2, len(stack) + 1):
        yield count, stack[:count][::-1] + stack[count:]


if __name__ == "__main__":
    print(open_lock(["0201", "0101", "0102", "1212", "2002"], "0202"), "turns")
    pancakes = solve(b"536142", b"123456", flips)
    print(len(pancakes), "flips:", *pancakes)
