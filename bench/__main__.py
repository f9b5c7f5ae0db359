"""Runs the named benchmarks, or all of them."""

import importlib
import multiprocessing
import pkgutil
import sys
import tempfile
from pathlib import Path

import bench

NOT_BENCHMARKS = {"__main__", "harness", "inputs"}


def run_benchmark(name: str) -> None:
    print(f"\n## {name}\n\n| what | figure | target | detail |\n|---|---|---|---|", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        importlib.import_module(f"bench.{name}").run(Path(scratch))


def main() -> int:
    """Each gets a process of its own, as a command's peak memory is at least its parent's."""
    modules = {module.name for module in pkgutil.iter_modules(bench.__path__)}
    has_failed = False
    for name in sys.argv[1:] or sorted(modules - NOT_BENCHMARKS):
        process = multiprocessing.get_context("fork").Process(target=run_benchmark, args=(name,))
        process.start()
        process.join()
        has_failed |= process.exitcode != 0
    return int(has_failed)


sys.exit(main())
