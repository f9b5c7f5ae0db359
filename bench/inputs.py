"""Made-up Boolean networks that the benchmarks share. The same arguments give the same file."""

import random
from collections.abc import Iterable
from pathlib import Path

from bench.harness import saved


def write_network(path: Path, rules: Iterable[str]) -> Path:
    """The rules are those of g0, g1 and so on."""
    lines = (f"g{target}, {rule}\n" for target, rule in enumerate(rules))
    return saved(path, "targets, factors\n" + "".join(lines))


def random_rule(draw: random.Random, regulators: Iterable[int]) -> str:
    a, b, c = (f"{draw.choice(['', '!'])}g{regulator}" for regulator in regulators)
    return draw.choice([f"{a} & ({b} | {c})", f"{a} | ({b} & {c})"])


def write_random_network(path: Path, size: int) -> Path:
    """Three regulators each. A ring of three inhibitors rules out any fixed point."""
    draw = random.Random(size)
    rules = [random_rule(draw, draw.sample(range(size), 3)) for _ in range(3, size)]
    return write_network(path, ["!g2", "!g0", "!g1", *rules])
