"""Prior networks, fuzzy models with their wiring, and measurements of them."""

import random
from pathlib import Path

STIMULI = [f"s{index}" for index in range(8)]
INHIBITED = [f"v{index}" for index in range(10, 18)]

Edge = tuple[str, int, str]


def random_edges(size: int) -> list[Edge]:
    """One to three inputs for each node, from the 30 before it."""
    draw = random.Random(size)
    names = STIMULI + [f"v{index}" for index in range(size)]
    return [
        (source, draw.choice([1, 1, 1, -1]), names[target])
        for target in range(len(STIMULI), len(names))
        for source in draw.sample(names[max(0, target - 30) : target], draw.choice([1, 1, 2, 3]))
    ]


def sif_of(edges: list[Edge]) -> str:
    return "".join(f"{source}\t{sign}\t{target}\n" for source, sign, target in edges)


def fuzzy_model_of(edges: list[Edge]) -> str:
    inputs: dict[str, list[str]] = {}
    for source, sign, target in edges:
        transfer = f"hill({source}, h = 0.55, n = 3, gain = 0.95)"
        inputs.setdefault(target, []).append(transfer if sign > 0 else f"!{transfer}")
    functions = [f"{target} = {' | '.join(terms)}" for target, terms in inputs.items()]
    return "\n".join(["model fuzzy", *functions, ""])


def midas_of(size: int, condition_count: int) -> str:
    """Raw values of the last 20 nodes at two times."""
    draw = random.Random(condition_count)
    treatments = STIMULI + [f"{name}i" for name in INHIBITED]
    readouts = [f"v{index}" for index in range(size - 20, size)]
    header = ["TR:made_up:CellLine", *(f"TR:{name}" for name in treatments)]
    lines = [",".join(header + [f"{kind}:{name}" for kind in ("DA", "DV") for name in readouts])]
    conditions = draw.sample(range(1 << len(treatments)), condition_count)
    for time in (0, 30):
        for condition in conditions:
            doses = [condition >> bit & 1 for bit in range(len(treatments))]
            values = [draw.randint(100, 9000) for _ in readouts]
            lines.append(",".join(map(str, [1, *doses, *[time] * len(readouts), *values])))
    return "\n".join(lines) + "\n"


def write_pathway_commons(path: Path, line_count: int) -> None:
    """With hubs, and a few publications behind very many lines, as in the real file."""
    draw = random.Random(1)
    types = ["interacts-with", "controls-state-change-of", "in-complex-with", "catalysis-precedes"]
    with path.open("w") as file:
        file.write(
            "PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\tINTERACTION_DATA_SOURCE\t"
            "INTERACTION_PUBMED_ID\tPATHWAY_NAMES\tMEDIATOR_IDS\n"
        )
        for line in range(line_count):
            source, target = (int(20_000 * draw.random() ** 2) for _ in range(2))
            cited = (10**7 + int(300_000 * draw.random() ** 4) for _ in range(draw.randrange(4)))
            file.write(
                f"G{source}\t{types[line % 4]}\tG{target}\tReactome;pid\t"
                f"{';'.join(map(str, cited))}\tSignaling by EGFR\tCatalysis_{line:064x}\n"
            )
