"""The command line."""

import gc
import os

from mlcalc.garbage import seldom_collected


def main() -> None:
    # A run is short and mostly imports. Collecting garbage along the way and at exit would cost
    # a third of it, and so would starting a BLAS thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    with seldom_collected():
        from mlcalc.cli.app import app

        try:
            app(prog_name="mlcalc")
        finally:
            gc.freeze()
