"""Networks learned from series and from MIDAS time courses."""

import statistics
import time
from pathlib import Path

from bench.fitting import CASES, against_mean, files_of, fit
from bench.harness import report, skip
from examples.toy import reproduce as toy


def toy_network(scratch: Path) -> None:
    truth = toy.true_edges(scratch)
    slowest = 0.0
    for name, true_share, target in [("no prior", 0, 3), ("all true edges, unsigned", 1, 1.5)]:
        distances = []
        for seed in range(1000, 1020):
            arguments = toy.draw_fit(scratch, seed, true_share, 0)
            start = time.perf_counter()
            distances.append(len(toy.edges_of(toy.siglogic(*arguments)) ^ truth))
            slowest = max(slowest, time.perf_counter() - start)
        what = f"toy network, {name}, mean structural distance of 20 draws"
        report(what, statistics.mean(distances), "edges", at_most=target)
    report("toy network, slowest fit", slowest, "s", at_most=1)


def run(scratch: Path) -> None:
    toy_network(scratch)
    if not CASES.is_dir():
        skip("MIDAS time courses", "no reference data")
        return
    for case in ["toy_pb", "hpn_bt20", "hpn_bt549", "hpn_mcf7", "hpn_uacc812"]:
        summary, timing = fit(scratch, *files_of(case))
        report(f"{case}, all times", timing.seconds, "s", at_most=60, detail=against_mean(summary))
        report(f"{case}, memory", timing.megabytes, "MB", at_most=500)
        summary, timing = fit(scratch, *files_of(case), "--inhibitors-stop", "activity")
        report(f"{case}, with activities", timing.seconds, "s", detail=against_mean(summary))
