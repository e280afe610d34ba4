"""Holding back Python's garbage collector, which would walk every cell of a table many times."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 2_000_000
MOST_OWED = 300_000
_owed = 0  # objects made while it was held back, since the last full collection here


@contextmanager
def seldom_collected() -> Iterator[None]:
    """The caller's own setting is put back afterwards, also when calls nest or overlap.

    Python would put off its full collections too long, and a loop of calls keep every old table.
    """
    global _owed
    usual = gc.get_threshold()
    raised = gc.isenabled() and 0 < usual[0] < OBJECTS_BETWEEN_COLLECTIONS
    if raised:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        if _owed > MOST_OWED:
            gc.collect()
            _owed = 0
    try:
        yield
    finally:
        if raised:
            _owed += gc.get_count()[0]
            gc.set_threshold(*usual)
