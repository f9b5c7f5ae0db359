"""Attractors beside BoolNet, mpbn and AEON, in processor time on one thread.

siglogic is timed as a whole process. The peers are timed once their language and libraries have
started, and BoolNet once it has read the model too.
"""

import importlib
import importlib.util
import multiprocessing
import resource
import shutil
import signal
import statistics
import subprocess
import time
from collections.abc import Callable
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from bench.boolean import PUBLISHED, rules_of
from bench.harness import Timing, output_of, report, saved, skip, time_siglogic
from bench.inputs.boolean import (
    counter_rules,
    linear_rules,
    shift_register_rules,
    write_network,
    write_random_network,
)

LIMIT = 100_000
BOOLNET_PATIENCE = 30  # seconds of processor time, its start included
PEER_PATIENCE = 5.0  # seconds; a peer that is stopped counts as having taken this long

BOOLNET_SEARCH = """
suppressMessages(library(BoolNet))
arguments <- commandArgs(TRUE)
network <- loadNetwork(arguments[1])
spent <- system.time(found <- getAttractors(network, returnTable = FALSE))
cat(spent[["user.self"]] + spent[["sys.self"]], length(found$attractors))
"""

Peer = Callable[[Path, str], int]


def with_all_rules(model: Path, scratch: Path) -> Path:
    """A copy in which free inputs have themselves as their rule, which every peer reads alike."""
    copy = scratch / f"complete-{model.name}"
    copy.write_text("targets, factors\n" + "".join(f"{n}, {r}\n" for n, r in rules_of(model)))
    return copy


def count_with_mpbn(model: Path, kind: str) -> int:
    network = importlib.import_module("mpbn").MPBooleanNetwork(str(model))
    count = network.count_fixedpoints if kind == "fixed" else network.count_minimal_trapspaces
    return int(count(limit=LIMIT))


def count_with_aeon(model: Path, kind: str) -> int:
    aeon = importlib.import_module("biodivine_aeon")
    network = aeon.BooleanNetwork.from_file(str(model), repair_graph=True)
    if kind == "fixed":
        found = aeon.FixedPoints.symbolic_vertices(aeon.AsynchronousGraph(network))
    else:
        context = aeon.SymbolicSpaceContext(network)
        found = aeon.TrapSpaces.minimal_symbolic(context, aeon.AsynchronousGraph(network, context))
    return min(int(found.cardinality()), LIMIT)


def run_peer(peer: Peer, model: Path, kind: str, patience: float, results: Connection) -> None:
    signal.setitimer(signal.ITIMER_PROF, patience)  # whose signal ends the process
    start = time.process_time()
    count = peer(model, kind)
    results.send((time.process_time() - start, count))


def fastest_peer(model: Path, kind: str, count: int) -> float:
    """Each peer gets as long as the best so far took, and must agree on the count."""
    best = PEER_PATIENCE
    for peer in (count_with_aeon, count_with_mpbn):
        receiver, sender = multiprocessing.Pipe(duplex=False)
        process = multiprocessing.get_context("fork").Process(
            target=run_peer, args=(peer, model, kind, best, sender)
        )
        process.start()
        process.join()
        if receiver.poll():
            seconds, their_count = receiver.recv()
            if their_count != count:
                raise RuntimeError(
                    f"{model.name}: {peer.__name__} gives {their_count}, not {count}"
                )
            best = min(best, seconds)
    return best


def stable_states(what: str, models: list[Path], kind: str, scratch: Path) -> None:
    options = ["--kind", kind, "--count", "--limit", LIMIT, "--threads", 1]
    times = {}
    for model in models:
        count = int(output_of("attractors", model, *options))
        ours = time_siglogic("attractors", model, *options).cpu_seconds
        times[model.stem] = (ours, fastest_peer(with_all_rules(model, scratch), kind, count))

    mean = statistics.geometric_mean(theirs / ours for ours, theirs in times.values())
    slowest = max(ours for ours, _ in times.values())
    detail = f"geometric mean; the slowest takes siglogic {slowest:.2f} s"
    report(f"{what}, against the faster of mpbn and AEON", mean, "x", at_least=2, detail=detail)
    hard = [(theirs / ours, name) for name, (ours, theirs) in times.items() if theirs > 0.1]
    if hard:
        ratio, name = min(hard)
        report("the worst that takes the peer over 0.1 s", ratio, "x", at_least=0.5, detail=name)


def all_stable_states(scratch: Path) -> None:
    for peer in ("mpbn", "biodivine_aeon"):
        if importlib.util.find_spec(peer) is None:
            skip("fixed points and trap spaces", f"{peer} is not installed")
            return
        importlib.import_module(peer)
    random = [write_random_network(scratch / f"random-{n}.bnet", n) for n in (50, 100, 200, 400)]
    groups = {"published": sorted(PUBLISHED.glob("*.bnet")), "random": random}
    for kind, name in (("fixed", "fixed points"), ("trap", "minimal trap spaces")):
        for origin, models in groups.items():
            if models:
                stable_states(f"{name} of {len(models)} {origin} models", models, kind, scratch)


def search_exhaustively(model: Path, *more: object, repeats: int = 3) -> Timing:
    options = ["--kind", "sync", "--method", "exhaustive", "--threads", 1, *more]
    return time_siglogic("attractors", model, *options, repeats=repeats)


def time_boolnet(model: Path, scratch: Path) -> tuple[float, bool] | None:
    """Its time and whether it finished, or None if it is not installed."""
    script = saved(scratch / "search.R", BOOLNET_SEARCH)
    command = ["Rscript", str(script), str(with_all_rules(model, scratch))]
    if shutil.which("Rscript") is None:
        return None
    limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (BOOLNET_PATIENCE, BOOLNET_PATIENCE))
    peer = subprocess.run(command, capture_output=True, preexec_fn=limit)
    if peer.returncode in (-signal.SIGKILL, -signal.SIGXCPU):
        return BOOLNET_PATIENCE - 1, False  # it starts in less than a second
    if peer.returncode != 0:
        return None
    seconds, count = map(float, peer.stdout.split())
    if count != int(output_of("attractors", model, "--kind", "sync", "--count")):
        raise RuntimeError(f"{model.name}: BoolNet finds {count:.0f} attractors")
    return seconds, True


def beside_boolnet(model: Path, scratch: Path, *, has_long_list: bool = False) -> None:
    """
    BoolNet writes nothing. Where the list has millions of rows, it is timed on its own, and the
    gain is that of --count, which finds the same basins.
    """
    what = f"all basins of {model.stem}, against BoolNet"
    peer = time_boolnet(model, scratch)
    if peer is None:
        skip(what, "BoolNet is not installed")
        return
    theirs, has_finished = peer
    listing = search_exhaustively(model).cpu_seconds
    ours = search_exhaustively(model, "--count").cpu_seconds if has_long_list else listing
    detail = f"{ours:.3f} against {'' if has_finished else 'over '}{theirs:.2f} s"
    if has_long_list:
        detail += f"; with the states of its cycles written, {listing:.2f} s"
    report(what, theirs / ours, "x", at_least=10, detail=detail)


def keeping_every_state(scratch: Path) -> None:
    shapes = {
        "counter": counter_rules,
        "shift-register": shift_register_rules,
        "linear": linear_rules,
    }
    for shape, rules in shapes.items():
        models = {n: write_network(scratch / f"{shape}-{n}.bnet", rules(n)) for n in (22, 28, 32)}
        beside_boolnet(models.pop(22), scratch, has_long_list=True)
        for model in models.values():
            timing = search_exhaustively(model, "--count", repeats=1)
            what, detail = f"all basins of {model.stem}", f"{timing.cpu_seconds:.2f} s"
            report(what, timing.megabytes, "MB", at_most=1000, detail=detail)


def run(scratch: Path) -> None:
    for size in (22, 24):
        beside_boolnet(write_random_network(scratch / f"random-{size}.bnet", size), scratch)
    if PUBLISHED.is_dir():
        for name in ("022-b-cell", "040-t-cell-differentiation", "044-trichostrongylus"):
            beside_boolnet(PUBLISHED / f"{name}.bnet", scratch)
        timing = search_exhaustively(PUBLISHED / "005-fa-brca.bnet")
        what, detail = "all basins of 005-fa-brca, 28 variables", f"{timing.cpu_seconds:.2f} s"
        report(what, timing.megabytes, "MB", at_most=1000, detail=detail)
    for size in (28, 32):
        timing = search_exhaustively(write_random_network(scratch / f"random-{size}.bnet", size))
        what, detail = f"all basins of {size} random variables", f"{timing.cpu_seconds:.2f} s"
        report(what, timing.megabytes, "MB", at_most=1000, detail=detail)
    keeping_every_state(scratch)
    all_stable_states(scratch)
