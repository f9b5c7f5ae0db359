"""Readers, priors, the fuzzy engine and `fit --model`, beside CellNOptR and CNORfuzzy."""

import shutil
import subprocess
from pathlib import Path

from bench.harness import EXAMPLES, output_of, report, saved, skip, time_siglogic
from bench.inputs.priors import (
    fuzzy_model_of,
    midas_of,
    random_edges,
    sif_of,
    write_pathway_commons,
)

# All times are CPU times. The peer's is that of its work alone, and siglogic's from start to exit.
PEER = """
suppressMessages({{library(CellNOptR); library(CNORfuzzy)}})
sink("/dev/null")
{preparation}
seconds <- sum(system.time({{ {work} }})[c("user.self", "sys.self")])
sink()
cat(seconds)
"""
FUZZY_PREPARATION = """
data <- makeCNOlist(readMIDAS("{data}"), subfield = FALSE)
model <- readSIF("{network}")
prepared <- prep4simFuzzy(model, defaultParametersFuzzy(data, model), verbose = FALSE)
"""


def beside_peer(what: str, arguments: list[object], work: str, preparation: str = "") -> None:
    seconds = time_siglogic(*arguments, "--threads", 1).cpu_seconds
    command = ["Rscript", "-e", PEER.format(preparation=preparation, work=work).strip()]
    peer = subprocess.run(command, capture_output=True) if shutil.which("Rscript") else None
    if peer is None or peer.returncode != 0:
        report(what, seconds, "s")
        skip(f"{what}, beside the peer", "CellNOptR and CNORfuzzy do not run here")
        return
    peer_seconds = float(peer.stdout.split()[-1])
    detail = f"{seconds:.3f} s against {peer_seconds:.2f} s"
    report(f"{what}, faster than the peer", peer_seconds / seconds, "x", at_least=2, detail=detail)


def run_beside_peers(scratch: Path) -> None:
    edges = random_edges(200)
    network = saved(scratch / "network.sif", sif_of(edges))
    data = saved(scratch / "data.csv", midas_of(200, 256))
    beside_peer(
        "read and normalise 256 conditions",
        ["normalize", data],
        f'normaliseCNOlist(CNOlist("{data}"))',
    )
    beside_peer(
        "read and compress a prior of 200 nodes",
        ["prior", network, "--data", data],
        f'preprocessing(data, readSIF("{network}"), expansion = FALSE)',
        f'data <- CNOlist("{data}")',
    )
    beside_peer(
        "256 steady states of 200 fuzzy nodes",
        ["predict", saved(scratch / "model.sgl", fuzzy_model_of(edges)), data],
        "simFuzzyT1(data, model, prepared)",
        FUZZY_PREPARATION.format(data=data, network=network),
    )


def run_large_inputs(scratch: Path) -> None:
    database = scratch / "pathway-commons.txt"
    write_pathway_commons(database, 2_000_000)
    data = saved(scratch / "genes.csv", "TR:G5,TR:G100i,DA:ALL,DV:G77,DV:G9000\n1,0,10,0.1,0.2\n")
    for what, options in [("read", []), ("read and reduced", ["--data", data])]:
        timing = time_siglogic("prior", database, *options, repeats=1)
        detail = f"{database.stat().st_size / 1e6:.0f} MB of text, {timing.megabytes:.0f} MB used"
        what = f"two million lines of Pathway Commons, {what}"
        report(what, timing.cpu_seconds, "s", at_most=10, detail=detail)

    data = saved(scratch / "large.csv", midas_of(200, 50_000))
    report(
        "normalise 100,000 rows of 20 readouts", time_siglogic("normalize", data).cpu_seconds, "s"
    )
    model = saved(scratch / "model.sgl", fuzzy_model_of(random_edges(200)))
    timing = time_siglogic("predict", model, data)
    report("predict 50,000 conditions of 200 nodes", timing.cpu_seconds, "s")

    model = saved(scratch / "model.sgl", fuzzy_model_of(random_edges(500)))
    screen = ["screen", model, "--readout", "v499", "--knockouts", 2, "--init", "s0=0.7"]
    count = output_of(*screen).count("\n") - 1
    seconds = time_siglogic(*screen, "--threads", 1).cpu_seconds
    report("double knock-outs of 500 fuzzy nodes, one thread", count / seconds, "scenarios/s")


def run_calibrations(scratch: Path) -> None:
    wnt = EXAMPLES / "wnt" / "wnt.sgl"
    header, *rows = output_of("simulate", wnt, "--set", "attack=0.35").splitlines()
    data = saved(scratch / "wnt.tsv", "\n".join([header, *rows[::8]]))
    for what, options in [("named rates", []), ("a rate for each rule", ["--per-rule"])]:
        timing = time_siglogic("fit", data, "--model", wnt, *options, repeats=1)
        report(f"fit the Wnt model, {what}", timing.cpu_seconds, "s")

    ecm = EXAMPLES / "ecm" / "tnf.sgl"
    slower = "timing JUND: transcription 3\ntiming FOS: translation 2\ntiming JUN: protein 1\n"
    truth = saved(scratch / "slower.sgl", ecm.read_text() + slower)
    lines = []
    for seed in range(1, 41):
        header, *rows = output_of("simulate", truth, "--random-starts", "--seed", seed).splitlines()
        lines += [f"{seed}\t{row}" for row in rows]
    data = saved(scratch / "ecm.tsv", "\n".join([f"series\t{header}", *lines]))
    timing = time_siglogic("fit", data, "--model", ecm, repeats=1)
    report("fit the delays of the ECM model to 40 series", timing.cpu_seconds, "s")


def run(scratch: Path) -> None:
    run_beside_peers(scratch)
    run_large_inputs(scratch)
    run_calibrations(scratch)
