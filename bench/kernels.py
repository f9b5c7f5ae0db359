"""Each kernel with each instruction set: its time, its results, and the hardware's limit.

The three engines run rings in which every variable depends on every knock-out, so that nothing can
be skipped and the work is known. The time is the whole command's, on one thread.
"""

import math
import random
import subprocess
from dataclasses import dataclass
from pathlib import Path

from bench.harness import EXAMPLES, ROOT, output_of, report, saved, skip, time_siglogic
from bench.inputs.boolean import write_random_network

SIZE = 60
SCENARIOS = SIZE * (SIZE + 1) // 2
INSTRUCTION_SETS = {
    "avx512": ("avx512f", ["-mavx512f", "-DVECTOR_BYTES=64"]),
    "avx2": ("avx2", ["-mavx2", "-mfma", "-DVECTOR_BYTES=32"]),
    "baseline": ("", []),
}


@dataclass(frozen=True)
class Kernel:
    name: str
    arguments: list[object]
    bound_by: str = ""
    work: float = 0  # in operations of that kind on 64 bits


def peak_rates(flags: list[str], scratch: Path) -> dict[str, float]:
    program = scratch / "peak"
    source = ROOT / "bench" / "peak.c"
    subprocess.run(["cc", "-O2", "-ffp-contract=fast", *flags, source, "-o", program], check=True)
    rates = map(float, subprocess.check_output([program]).split())
    return dict(zip(["multiply-adds", "divisions", "stores"], rates, strict=True))


def ring(path: Path, heading: str, statement: str) -> Path:
    """The statement defines {0} from the four variables before it."""
    names = [[f"v{(i - back) % SIZE}" for back in range(5)] for i in range(SIZE)]
    return saved(path, "\n".join([heading, *(statement.format(*own) for own in names), ""]))


def screen(model: Path, readout: str, steps: int) -> list[object]:
    return ["screen", model, "--readout", readout, "--knockouts", 2, "--steps", steps]


def engines(scratch: Path) -> list[Kernel]:
    rules = ring(
        scratch / "rules.sgl",
        "model rules\ndecay 0.3",
        "interaction {0}:{0} = 0.5\nrule {1}:{1} & {2}:{2} -> {0}:{0} to 1 at 0.6\n"
        "rule {3}:{3} & !{4}:{4} -> {0}:{0} to 0 at 0.4",
    )
    fuzzy = ring(
        scratch / "fuzzy.sgl", "model fuzzy", "{0} = !hill({1}, h = 0.4) & !hill({3}, h = 0.9)"
    )
    boolean = ring(scratch / "boolean.sgl", "model boolean", "{0} = !{1} & ({2} | !{3}) | {4}")
    updates = SCENARIOS * SIZE
    return [
        # Two products, four lines and three mixes; two transfers; three gates on 64 scenarios.
        Kernel("rules", screen(rules, "v0:v0", 3000), "multiply-adds", 9 * updates * 3000),
        Kernel("fuzzy", screen(fuzzy, "v0", 3000), "divisions", 2 * updates * 3000),
        Kernel(
            "Boolean gates",
            [
                "simulate",
                boolean,
                "--random-starts",
                "--runs",
                500_000,
                "--steps",
                500,
                "--watch",
                "v0",
            ],
            "stores",
            3 * SIZE * 500 * 500_000 / 64,
        ),
    ]


def searches(scratch: Path) -> list[Kernel]:
    draw = random.Random(1)
    rows = [",".join(str(int(draw.random() < 0.3)) for _ in range(30)) for _ in range(500)]
    lines = [f"o{number},{row}" for number, row in enumerate(rows)]
    header = ",".join(["object", *(f"m{number}" for number in range(30))])
    context = saved(scratch / "context.csv", "\n".join([header, *lines]))
    network = write_random_network(scratch / "net.bnet", 28)
    dream4 = [EXAMPLES / "dream4" / "hepg2.csv", "--prior", EXAMPLES / "dream4" / "prior.tsv"]
    return [
        Kernel("exhaustive basins", ["attractors", network, "--kind", "sync"]),
        Kernel("stem base", ["mine", context]),
        Kernel("network search", ["fit", *dream4, "--penalty", 0.001]),
    ]


def are_equal(left: str, right: str) -> bool:
    """To 1e-12, and one more in the twelfth printed digit."""
    if left == right:
        return True
    try:
        return math.isclose(float(left), float(right), rel_tol=1e-11, abs_tol=1e-12)
    except ValueError:
        return False


def run(scratch: Path) -> None:
    kernels = engines(scratch) + searches(scratch)
    widest = {kernel.name: output_of(*kernel.arguments).split() for kernel in kernels}
    for simd, (feature, flags) in INSTRUCTION_SETS.items():
        if feature not in Path("/proc/cpuinfo").read_text():
            skip(simd, "this processor lacks it")
            continue
        rates = peak_rates(flags, scratch)
        environment = {"SIGLOGIC_SIMD": simd}
        for kernel in kernels:
            timing = time_siglogic(*kernel.arguments, "--threads", 1, environment=environment)
            cells = output_of(*kernel.arguments, environment=environment).split()
            expected = widest[kernel.name]
            is_same = len(cells) == len(expected) and all(map(are_equal, cells, expected))
            detail = "the same result" if is_same else "ANOTHER RESULT"
            if kernel.bound_by:
                share = 100 * kernel.work / timing.cpu_seconds / rates[kernel.bound_by]
                detail += f"; {share:.0f} % of the core's {kernel.bound_by}"
            report(f"{kernel.name}, {simd}", timing.cpu_seconds, "s", detail=detail)
