"""Every command, reader and writer on a made-up input and on one ten times as large.

The baseline of each row is its own small input: ten times as much may cost 15 times the time. Rows
that have a peer stand in the other benchmarks too.
"""

import gzip
import importlib
import multiprocessing
import random
import sys
import timeit
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from bench.harness import PROGRAM, Timing, output_of, report, saved, time_siglogic
from bench.inputs import hub_rules, switch_chain_rules, write_network, write_random_network
from bench.priors import fuzzy_model_of, midas_of, random_edges, sif_of
from bench.python import arguments_of
from bench.rules import random_model


@dataclass(frozen=True)
class Job:
    """Inputs, and values of options, that have a suffix are files of the folder of inputs."""

    what: str
    command: str
    inputs: list[str]
    options: dict[str, object] = field(default_factory=dict)


READ = ["rules.sgl", "rules.pl", "net.bnet", "net.sbml", "fuzzy.sgl", "prior.sif", "prior.tsv"]
READ += ["raw.csv", "series.tsv", "matrix.tsv", "matrix.tsv.gz", "context.cxt", "context.csv"]
WRITTEN = [("rules.sgl", "pl"), ("rules.pl", "sgl"), ("net.bnet", "sbml"), ("net.sbml", "bnet")]
WRITTEN += [("prior.tsv", "sif"), ("prior.sif", "dot"), ("context.csv", "cxt")]
RULE_READOUT = {"readout": "a1:b1"}
JOBS = [
    *(Job(f"read {name}", "info", [name]) for name in READ),
    *(
        Job(f"write {kind} from {name}", "convert", [name], {"format": kind})
        for name, kind in WRITTEN
    ),
    Job("rule model", "simulate", ["rules.sgl"]),
    Job("rule model to CSV", "simulate", ["rules.sgl"], {"output": "out.csv"}),
    Job("rule model to JSON", "simulate", ["rules.sgl"], {"output": "out.json", "steps": 30}),
    Job("Boolean model", "simulate", ["net.bnet"]),
    Job("fuzzy model", "simulate", ["fuzzy.sgl"], {"init": "s0=0.7"}),
    Job("scenarios", "screen", ["small.sgl"], {**RULE_READOUT, "scenarios": "scenarios.tsv"}),
    Job("expectations", "check", ["small.sgl", "expectations.tsv"]),
    Job("variables, fixed points", "attractors", ["net.bnet"], {"count": True}),
    *(
        Job(f"{name}, --kind {kind}", "attractors", [name], {"kind": kind, "count": True})
        for name in ("chain.bnet", "hubs.bnet")
        for kind in ("fixed", "trap")
    ),
    Job("edges", "prior", ["prior.sif"]),
    Job("conditions", "normalize", ["raw.csv"]),
    Job("conditions", "predict", ["small-fuzzy.sgl", "raw.csv"]),
    Job("series", "fit", ["short-series.tsv"], {"penalty": 0.001, "effort": 0.1}),
    Job("series", "revise", ["spoiled.bnet", "series.tsv"]),
    Job("series", "fates", ["small.bnet", "short-series.tsv"], {"nodes": "g5,g6"}),
    Job("variables", "compare", ["net.bnet", "net.sbml"]),
    Job("genes", "discretize", ["matrix.tsv"], {"log2": True}),
    Job("objects", "mine", ["context.cxt"], {"count": True}),
    Job("objects", "query", ["context.cxt", "m1 & m2"]),
    Job("objects", "explore", ["few.cxt"], {"expert": "context.cxt"}),
]


def write_models(folder: Path, scale: int) -> None:
    saved(folder / "rules.sgl", random_model(1000 * scale, 11))
    saved(folder / "small.sgl", random_model(60, 12))
    write_random_network(folder / "net.bnet", 3000 * scale)
    write_network(folder / "chain.bnet", switch_chain_rules(2000 * scale))
    write_network(folder / "hubs.bnet", hub_rules(2000 * scale))
    small = write_random_network(folder / "small.bnet", 12).read_text()
    saved(folder / "spoiled.bnet", small.replace(" & ", " | ", 2))
    saved(folder / "fuzzy.sgl", fuzzy_model_of(random_edges(2000 * scale)))
    saved(folder / "small-fuzzy.sgl", fuzzy_model_of(random_edges(100)))
    saved(folder / "prior.sif", sif_of(random_edges(20_000 * scale)))


def series_text(model: Path, count: int) -> str:
    runs = [
        output_of("simulate", model, "--random-starts", "--steps", 6, "--seed", seed).splitlines()
        for seed in range(min(count, 50))
    ]
    rows = [f"s{number}\t{row}" for number in range(count) for row in runs[number % 50][1:]]
    return "\n".join([f"series\t{runs[0][0]}", *rows, ""])


def context_text(draw: random.Random, count: int) -> str:
    """Twenty attributes that follow from twelve hidden ones, so that the base stays small."""
    lines = ["object," + ",".join(f"m{index}" for index in range(20))]
    for number in range(count):
        hidden = [draw.random() < 0.5 for _ in range(12)]
        row = hidden + [hidden[index] and not hidden[index + 3] for index in range(8)]
        lines.append(f"o{number}," + ",".join(str(int(cell)) for cell in row))
    return "\n".join([*lines, ""])


def write_tables(folder: Path, scale: int) -> None:
    draw = random.Random(scale)
    fixes = [f"a{2 + i % 50}:b{2 + i % 50}={draw.random():.4f}" for i in range(3000 * scale)]
    rows = [f"s{number}\t{fix}" for number, fix in enumerate(fixes)]
    saved(folder / "scenarios.tsv", "\n".join(["scenario\tfix", *rows]))
    rows = [f"{fix}\ta1:b1\tpeak >= 0" for fix in fixes[: 300 * scale]]
    saved(folder / "expectations.tsv", "\n".join(["fix\treadout\ttest", *rows]))
    saved(folder / "raw.csv", midas_of(100, 2000 * scale))
    saved(folder / "series.tsv", series_text(folder / "small.bnet", 1000 * scale))
    saved(folder / "short-series.tsv", series_text(folder / "small.bnet", 5 * scale))
    saved(folder / "context.csv", context_text(draw, 20_000 * scale))
    saved(folder / "few.csv", context_text(draw, 10))

    rows = [
        "\t".join([f"gene{number}", *(f"{draw.gauss(8, 1):.3f}" for _ in range(10))])
        for number in range(20_000 * scale)
    ]
    matrix = saved(folder / "matrix.tsv", "\n".join(["gene\t" + "\t".join("0123456789"), *rows]))
    (folder / "matrix.tsv.gz").write_bytes(gzip.compress(matrix.read_bytes(), compresslevel=1))


def write_inputs(folder: Path, scale: int) -> Path:
    folder.mkdir()
    write_models(folder, scale)
    write_tables(folder, scale)
    copies = [("rules.sgl", "rules.pl"), ("net.bnet", "net.sbml"), ("prior.sif", "prior.tsv")]
    for source, copy in [*copies, ("context.csv", "context.cxt"), ("few.csv", "few.cxt")]:
        output_of("convert", folder / source, "-o", folder / copy)
    return folder


def resolved(job: Job, folder: Path) -> tuple[list[object], dict[str, object]]:
    def value_of(word: object) -> object:
        is_file = isinstance(word, str) and Path(word).suffix[1:].isalpha()
        return folder / str(word) if is_file else word

    options = {name: value_of(value) for name, value in job.options.items()}
    return [value_of(word) for word in job.inputs], options


def time_command(job: Job, folder: Path) -> Timing:
    inputs, options = resolved(job, folder)
    return time_siglogic(job.command, *inputs, *arguments_of(options), repeats=2)


def time_python(function: Callable[..., object], job: Job, folder: Path) -> float:
    inputs, options = resolved(job, folder)
    call = partial(function, *inputs, **options, progress=False)
    return min(timeit.repeat(call, number=1, repeat=2))


def run(scratch: Path) -> None:
    # Other processes write the inputs, and pandas comes last, so that this one stays small.
    with multiprocessing.get_context("fork").Pool(2) as writer:
        folders = writer.starmap(write_inputs, [(scratch / str(scale), scale) for scale in (1, 10)])
    timings = [[time_command(job, folder) for folder in folders] for job in JOBS]

    sys.path.insert(0, str(PROGRAM.parent / "python"))
    siglogic = importlib.import_module("siglogic")
    warnings.simplefilter("ignore", siglogic.Note)
    for job, (small, large) in zip(JOBS, timings, strict=True):
        python = [time_python(getattr(siglogic, job.command), job, folder) for folder in folders]
        detail = (
            f"{1000 * small.seconds:.0f} and {1000 * large.seconds:.0f} ms, "
            f"{large.megabytes:.0f} MB; Python {1000 * python[0]:.0f} and {1000 * python[1]:.0f} ms"
        )
        what = f"`{job.command}`: {job.what}"
        report(what, large.seconds / small.seconds, "x", at_most=15, detail=detail)
