"""What a plot or a report adds to a command, and how large and quick to open reports are."""

import shutil
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from bench.harness import EXAMPLES, REFERENCE, report, skip, time_siglogic
from bench.inputs.boolean import write_random_network

WNT = EXAMPLES / "wnt" / "wnt.sgl"
TRANSITIONS = REFERENCE / "fca" / "transitions-345.csv"


def seconds_to_open(path: Path) -> float:
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        tab.goto(path.as_uri())
        tab.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        return time.perf_counter() - start


def measure(what: str, command: list[object], scratch: Path) -> None:
    page = scratch / "report.html"

    # Without Graphviz on the PATH, the time is that of all but the layout.
    def seconds(*options: object) -> float:
        return time_siglogic(*command, *options, repeats=5, environment={"PATH": ""}).seconds

    plain = seconds()
    for option, path in ("--plot", scratch / "plot.svg"), ("--report", page):
        report(f"{what}: {option} adds", max(seconds(option, path) - plain, 0), "s", at_most=0.2)
    time_siglogic(*command, "--report", page, repeats=1)
    report(f"{what}: the report", page.stat().st_size / 1e6, "MB", at_most=5)
    report(f"{what}: opening it", seconds_to_open(page), "s", at_most=1)


def run(scratch: Path) -> None:
    screen = ["screen", WNT, "--readout", "lef:dna"]
    measure("a Wnt knock-out", ["simulate", WNT, "--knockout", "apc"], scratch)
    measure("9,380 added rules", [*screen, "--add-rules"], scratch)
    measure("16,261 knock-outs", [*screen, "--knockouts", 3], scratch)
    network = write_random_network(scratch / "net.bnet", 500)
    runs = ["--mode", "async", "--runs", 64, "--random-starts", "--steps", 1000]
    measure("500 variables", ["simulate", network, *runs, "--knockout", "g1"], scratch)
    if TRANSITIONS.exists():
        measure("75,065 mined rules", ["mine", TRANSITIONS], scratch)
    else:
        skip("75,065 mined rules", "no reference data")
