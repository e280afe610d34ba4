"""Holding back Python's garbage collector, which would walk every cell of a table many times."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 2_000_000


@contextmanager
def seldom_collected() -> Iterator[None]:
    """The caller's own setting is put back afterwards, also when calls nest or overlap."""
    usual = gc.get_threshold()
    raised = 0 < usual[0] < OBJECTS_BETWEEN_COLLECTIONS
    if raised:
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        if raised:
            gc.set_threshold(*usual)
