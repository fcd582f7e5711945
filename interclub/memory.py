"""Keeps a worker small, and Python's garbage collector out of the way."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

#: From glibc's malloc.h.
_M_ARENA_MAX = -8
#: Python's are 700, 10 and 10, at which the collector looks through a season again and again while it is loaded.
THRESHOLDS = (10_000, 10, 200)


def _glibc() -> ctypes.CDLL | None:
    return ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_heap() -> None:
    """Otherwise each thread keeps the most that it ever needed. They take turns at the interpreter anyway."""
    if libc := _glibc():
        libc.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """Returns to the system what large work has left unused."""
    gc.collect()
    if libc := _glibc():
        libc.malloc_trim(0)


def collect_seldom() -> None:
    gc.set_threshold(*THRESHOLDS)


@contextmanager
def without_collections() -> Iterator[None]:
    """For a command that needs all it reads until the end. The collector would find nothing, ever more slowly."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
