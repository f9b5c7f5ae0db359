"""Threads and processes: what two of each gain, and what bounds the gain of many."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bench.harness import EXAMPLES, PROGRAM, Timing, report, skip, time_process, time_siglogic
from bench.inputs.boolean import write_random_network

MPI_PROGRAM = PROGRAM.with_name("siglogic-mpi")

# Containers run benchmarks as root.
AS_ROOT = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}


@dataclass(frozen=True)
class Job:
    name: str
    arguments: Sequence[object]


def jobs(scratch: Path) -> list[Job]:
    screen = ["screen", EXAMPLES / "wnt" / "wnt.sgl", "--readout", "lef:dna", "--knockouts", 4]
    runs = ["simulate", write_random_network(scratch / "random.bnet", 100), "--mode", "async"]
    runs += ["--random-starts", "--steps", 2000, "--watch", "g3,g4,g5"]
    dream4 = EXAMPLES / "dream4"
    fit = ["fit", dream4 / "hepg2.csv", "--prior", dream4 / "prior.tsv"]
    return [
        Job("Wnt screen", [*screen, "--steps", 1200]),
        Job("asynchronous runs", [*runs, "--runs", 1_200_000]),
        Job("DREAM4 fit, --null 50", [*fit, "--null", 50]),
    ]


def time_processes(
    count: int, arguments: Sequence[object], repeats: int = 2, options: Sequence[object] = ()
) -> Timing:
    """With one thread each, and from the start of mpirun to its end."""
    command = ["mpirun", "--oversubscribe", "-n", count, *options, MPI_PROGRAM, *arguments]
    return time_process(command, repeats, AS_ROOT)


def report_messages(job: Job, arguments: Sequence[object], seconds: float, scratch: Path) -> None:
    """Open MPI counts them. A line of its file is: E, from, to, N bytes, N msgs sent."""
    settings = {"enable": 2, "enable_output": 3, "filename": scratch / "messages"}
    options: list[object] = ["--mca", "pml", "ob1,monitoring"]
    for name, value in settings.items():
        options += ["--mca", f"pml_monitoring_{name}", value]
    time_processes(2, arguments, 1, options)

    lines = (scratch / "messages.0.prof").read_text().splitlines()
    fields = next(line.split() for line in lines if line.startswith("E\t"))
    size, count = int(fields[3]), int(fields[5])
    report(
        f"{job.name}: mean message from the first process",
        size / count,
        "bytes",
        detail=f"{count / seconds:,.0f} messages and {size / seconds / 1e3:,.0f} kB "
        "for each second of one core's work",
    )


def report_serial_share(job: Job, arguments: Sequence[object], scratch: Path) -> None:
    """The samples of a profile that lie outside the parallel loop, or in its consuming."""
    what = f"{job.name}: serial share"
    samples = scratch / "perf.data"
    record = ["perf", "record", "-F", 499, "--call-graph", "dwarf,16384", "-o", samples]
    try:
        time_process([*record, PROGRAM, *arguments], repeats=1)
    except (FileNotFoundError, RuntimeError):
        skip(what, "perf is missing or not permitted")
        return
    command = ["perf", "script", "--no-inline", "-F", "ip,sym", "-i", str(samples)]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    stacks = text.strip().split("\n\n")

    def is_serial(stack: str) -> bool:
        frames = re.findall(r"sl_loop_run_(work|accept)", stack)
        return frames in ([], ["accept", "work"])

    serial = sum(map(is_serial, stacks))
    report(what, 100 * serial / len(stacks), "%", detail=f"{serial} of {len(stacks)} samples")


def measure(job: Job, scratch: Path) -> None:
    output = ["-o", scratch / ("fit" if job.arguments[0] == "fit" else "result.tsv")]
    on_one_thread = [*job.arguments, *output, "--threads", 1]
    alone = time_siglogic(*on_one_thread, repeats=2)

    def report_gain(what: str, timing: Timing) -> None:
        detail = (
            f"{alone.seconds:.1f} s to {timing.seconds:.1f} s, "
            f"at {timing.cpu_seconds / alone.cpu_seconds:.2f} times the CPU time"
        )
        report(
            f"{job.name}: {what}", alone.seconds / timing.seconds, "x", at_least=1.8, detail=detail
        )

    report_gain("two threads", time_siglogic(*job.arguments, *output, "--threads", 2, repeats=2))
    report_gain("two processes", time_processes(2, on_one_thread))

    report_serial_share(job, on_one_thread, scratch)
    report_messages(job, on_one_thread, alone.cpu_seconds, scratch)


def run(scratch: Path) -> None:
    if not MPI_PROGRAM.exists() or shutil.which("mpirun") is None:
        skip("clusters", "siglogic-mpi was not built")
        return
    if len(os.sched_getaffinity(0)) < 2:
        skip("clusters", "there is only one core")
        return
    report("start and end of mpirun -n 2", time_processes(2, ["--version"], 5).seconds, "s")
    for job in jobs(scratch):
        measure(job, scratch)
