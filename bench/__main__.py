"""Runs the named benchmarks, or all of them."""

import importlib
import multiprocessing
import pkgutil
import sys
import tempfile
from pathlib import Path

import bench
from bench.harness import JUDGED_ROWS

NOT_BENCHMARKS = {"__main__", "harness", "inputs"}


def start_table(title: str) -> None:
    print(f"\n## {title}\n\n| what | figure | target | detail |\n|---|---|---|---|", flush=True)


def run_benchmark(name: str, judged_rows: Path) -> None:
    start_table(name)
    with tempfile.TemporaryDirectory() as scratch:
        importlib.import_module(f"bench.{name}").run(Path(scratch))
    with judged_rows.open("a") as file:
        file.writelines(f"{row}\n" for row in JUDGED_ROWS)


def run_all(names: list[str], judged_rows: Path) -> bool:
    """Each gets a process of its own, as a command's peak memory is at least its parent's."""
    has_failed = False
    for name in names:
        context = multiprocessing.get_context("fork")
        process = context.Process(target=run_benchmark, args=(name, judged_rows))
        process.start()
        process.join()
        has_failed |= process.exitcode != 0
    return not has_failed


def main() -> int:
    modules = {module.name for module in pkgutil.iter_modules(bench.__path__)}
    with tempfile.NamedTemporaryFile("r") as judged_rows:
        has_run = run_all(sys.argv[1:] or sorted(modules - NOT_BENCHMARKS), Path(judged_rows.name))
        rows = judged_rows.readlines()
    missed = [row for row in rows if ": MISSED |" in row]
    start_table(f"missed: {len(missed)} of {len(rows)} targets")
    print("".join(missed), end="")
    return int(not has_run)


sys.exit(main())
