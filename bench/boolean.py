"""Boolean simulation beside MaBoSS and BoolNet on one thread, growth with size, and revision."""

import importlib.util
import itertools
import shutil
import subprocess
import time
from pathlib import Path

from bench.harness import REFERENCE, output_of, report, skip, time_siglogic
from bench.inputs.boolean import write_random_network

PUBLISHED = REFERENCE / "boolean" / "models"

BOOLNET_SCREEN = """
suppressMessages(library(BoolNet))
arguments <- commandArgs(TRUE)
network <- loadNetwork(arguments[1])
pairs <- combn(length(network$genes), 2)[, 1:as.integer(arguments[2])]
cat(system.time(apply(pairs, 2, function(pair) {
    mutant <- fixGenes(network, pair, 0)
    state <- replace(rep(1, length(network$genes)), pair, 0)
    for (step in 1:100) state <- stateTransition(mutant, state)
}))[["elapsed"]], "")
cat(system.time(apply(pairs, 2, function(pair) {
    state <- replace(rep(1, length(network$genes)), pair, 0)
    getAttractors(fixGenes(network, pair, 0), startStates = list(state), returnTable = FALSE)
}))[["elapsed"]])
"""


def rules_of(model: Path) -> list[list[str]]:
    lines = output_of("convert", model, "--format", "bnet").splitlines()[1:]
    return [line.split(", ", 1) for line in lines]


def changes_per_run(model: Path, steps: int) -> float:
    """A step changes nothing if it draws a variable that is stable, so changes are counted."""
    counts = []
    for seed in range(40):
        options = ["--mode", "async", "--random-starts", "--steps", steps, "--seed", seed]
        rows = output_of("simulate", model, *options).splitlines()[1:]
        states = [row.partition("\t")[2] for row in rows]
        counts.append(sum(before != after for before, after in itertools.pairwise(states)))
    return sum(counts) / len(counts)


def maboss_changes_per_second(model: Path, changes: int) -> float:
    """
    In discrete time, and with no fixed point, every tick of MaBoSS is a change. It is at its
    fastest, following a single node, while siglogic reports the means of all.
    """
    import cmaboss

    runs = 5000
    rules = rules_of(model)
    network = "".join(
        f"Node {name} {{ logic = {rule}; rate_up = @logic ? 1 : 0; rate_down = @logic ? 0 : 1; }}\n"
        for name, rule in rules
    )
    settings = (
        f"discrete_time = 1; time_tick = 1; max_time = {changes}; sample_count = {runs};"
        "thread_count = 1; use_physrandgen = 0; statdist_traj_count = 0;\n"
    ) + "".join(f"{name}.is_internal = 1;\n" for name, _ in rules[1:])
    simulation = cmaboss.MaBoSSSim(network_str=network, config_str=settings)
    start = time.perf_counter()
    simulation.run()
    return runs * changes / (time.perf_counter() - start)


def asynchronous_runs(name: str, model: Path) -> None:
    what = f"asynchronous runs of {name}, against MaBoSS"
    if importlib.util.find_spec("cmaboss") is None:
        skip(what, "cmaboss is not installed")
        return
    runs, steps = 200_000, 1000
    changes = changes_per_run(model, steps)
    options = ["--mode", "async", "--random-starts", "--steps", steps, "--runs", runs]
    ours = runs * changes / time_siglogic("simulate", model, *options, "--threads", 1).seconds
    theirs = maboss_changes_per_second(model, round(changes))
    detail = f"{ours / 1e6:.0f} against {theirs / 1e6:.2f} million state changes a second"
    report(what, ours / theirs, "x", at_least=10, detail=detail)


def asynchronous_screen(model: Path) -> None:
    """MaBoSS runs each mutant anew, and is timed on the unperturbed model."""
    what = "asynchronous double knock-outs of 32 variables, against MaBoSS"
    if importlib.util.find_spec("cmaboss") is None:
        skip(what, "cmaboss is not installed")
        return
    runs, steps, scenarios = 10_000, 1000, 32 * 33 // 2
    options = ["--mode", "async", "--random-starts", "--steps", steps, "--runs", runs]
    options += ["--readout", "g31", "--knockouts", 2, "--threads", 1]
    ours = scenarios * runs / time_siglogic("screen", model, *options).seconds
    changes = round(changes_per_run(model, steps))
    theirs = maboss_changes_per_second(model, changes) / changes
    detail = f"{ours:,.0f} against {theirs:,.0f} runs a second"
    report(what, ours / theirs, "x", at_least=10, detail=detail)


def revision(scratch: Path, size: int) -> None:
    """Five spoiled functions, and 40 series of 7 states from random starts."""
    model = write_random_network(scratch / "true.bnet", size)
    lines = []
    for seed in range(40):
        options = ["--random-starts", "--steps", 6, "--seed", seed]
        header, *rows = output_of("simulate", model, *options).splitlines()
        lines += [f"s{seed}\t{row}" for row in rows]
    series = scratch / "series.tsv"
    series.write_text("\n".join([f"series\t{header}", *lines]))
    spoiled = scratch / "spoiled.bnet"
    spoiled.write_text(model.read_text().replace(" & ", " | ", 5))

    mended = output_of("revise", spoiled, series).count("\nchanged\t")
    seconds = time_siglogic("revise", spoiled, series, "--threads", 1).seconds
    detail = f"{mended} functions changed, of 5 spoiled"
    report(f"revising {size:,} variables against 40 series", seconds, "s", detail=detail)


def knockout_screen(scratch: Path) -> None:
    """BoolNet is timed on a sample of the pairs, in whichever of its two ways is faster."""
    what = "double knock-outs of 200 variables for 100 steps, against a BoolNet loop"
    size, sample = 200, 60
    model = write_random_network(scratch / "screen.bnet", size)
    script = scratch / "screen.R"
    script.write_text(BOOLNET_SCREEN)
    command = ["Rscript", str(script), str(model), str(sample)]
    peer = subprocess.run(command, capture_output=True) if shutil.which("Rscript") else None
    if peer is None or peer.returncode != 0:
        skip(what, "BoolNet is not installed")
        return

    start = ",".join(f"g{i}=1" for i in range(size))
    options = ["--readout", f"g{size - 1}", "--knockouts", 2, "--init", start, "--threads", 1]
    ours = size * (size + 1) / 2 / time_siglogic("screen", model, *options).seconds
    theirs = sample / min(map(float, peer.stdout.split()))
    detail = f"{ours:,.0f} against {theirs:,.0f} scenarios a second"
    report(what, ours / theirs, "x", at_least=100, detail=detail)


def growth_with_size(scratch: Path) -> None:
    small, large = (
        time_siglogic("simulate", write_random_network(scratch / f"{size}.bnet", size))
        for size in (5_000, 50_000)
    )
    report("reading 50,000 variables and printing 100 steps", large.seconds, "s")
    report("the same, against 5,000 variables", large.seconds / small.seconds, "x", at_most=15)


def run(scratch: Path) -> None:
    asynchronous_runs("32 random variables", write_random_network(scratch / "async.bnet", 32))
    for name in ("005-fa-brca", "075-bowel-disease"):
        if PUBLISHED.is_dir():
            asynchronous_runs(name, PUBLISHED / f"{name}.bnet")
    asynchronous_screen(scratch / "async.bnet")
    knockout_screen(scratch)
    growth_with_size(scratch)
    for size in (100, 1000):
        revision(scratch, size)
