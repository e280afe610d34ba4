"""mlcalc examples."""

from typing import Annotated

import typer

from mlcalc.bundled import bundled, self_contained
from mlcalc.cli.output import show
from mlcalc.inputs.sources import read_source
from mlcalc.topics import TOPICS


def examples(
    name: Annotated[
        str | None,
        typer.Argument(
            help="A problem or table to print; a command's name gives its first example.",
            autocompletion=lambda: list(bundled()),
        ),
    ] = None,
) -> None:
    if name is not None:
        show(self_contained(TOPICS[name].model.example if name in TOPICS else name).encode())
        return
    files = bundled()
    problems = {n: read_source(p, None)[0] for n, p in files.items() if p.suffix == ".yaml"}
    width = max(map(len, problems))
    order = sorted(problems, key=lambda n: list(TOPICS).index(problems[n].topic))
    lines = [f"{n:{width}}  {problems[n].title or ''}" for n in order]
    lines += ["", "Tables:", *(f"  {n}" for n in files if n not in problems)]
    show("\n".join([*lines, "", f"To edit one: mlcalc examples {order[0]} > mine.yaml", ""]))
