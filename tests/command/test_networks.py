"""Reading networks, and `prior`."""

import gzip
import random

import pytest

from oracles.fitted_edges import read_table
from oracles.priors import confidences, reduce_prior
from support import REFERENCE, needs_reference, refusal, siglogic

PATHWAY_COMMONS = "PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\tINTERACTION_PUBMED_ID\n"
UNDIRECTED = {"interacts-with", "in-complex-with", "neighbor-of", "reacts-with"}


def prior(*arguments):
    return {
        (row["source"], int(row["sign"]), row["target"]): float(row["confidence"])
        for row in siglogic("prior", *arguments).rows
    }


def midas(treatments, readouts):
    header = [f"TR:{name}" for name in treatments] + ["DA:ALL"] + [f"DV:{x}" for x in readouts]
    return ",".join(header) + "\n" + ",".join("1" * len(header)) + "\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("tabs.sif", "a\t1\tb\na\t1\tc\nb\t-1\tc\n"),
        ("spaces.sif", "a   1  b\n\na 1 c\r\nb\t-1 c"),
        ("targets.sif", "# a comment\na 1 b c\nb -1 c\nlone\na 1 b\n"),
        ("words.sif", "a activates b\na\t+\tc\nb Inhibits c\n"),
        ("unnamed.txt", "a 1 b\ra 1 c\rb -1 c\r"),
        ("table.csv", "My network\n\nTarget;Source;Sign\nb;a;1\nc;a;+1\nc;b;-1\n"),
        ("zipped.sif.gz", gzip.compress(b"a 1 b\na 1 c\nb -1 c\n", mtime=0)),
    ],
)
def test_one_network_as_people_save_it(write, name, content):
    assert prior(write(name, content)) == {
        ("a", 1, "b"): 0.8,
        ("a", 1, "c"): 0.8,
        ("b", -1, "c"): 0.8,
    }


def test_a_pair_keeps_both_signs_and_the_larger_confidence(write):
    path = write(
        "w.tsv",
        "source\tsign\ttarget\tconfidence\nNF kB\t1\tb\t0.3\nNF kB\t1\tb\t0.6\n"
        "NF kB\t-1\tb\t\nb\t0\tc\t1\n",
    )
    assert prior(path) == {("NF kB", 1, "b"): 0.6, ("NF kB", -1, "b"): 0.8, ("b", 0, "c"): 1}


def test_gates_are_split_for_data_and_androgen_is_no_gate(write):
    network = write("g.sif", "a 1 AND1\nandrogen -1 AND1\nAND1 1 c\nandrogen -1 d\n")
    data = write("d.csv", midas(["a", "androgen"], ["c", "d"]))
    assert set(prior(network, "--data", data)) == {
        ("a", 1, "c"),
        ("androgen", -1, "c"),
        ("androgen", -1, "d"),
    }


@pytest.mark.parametrize("extension", ["sif", "tsv", "csv"])
def test_a_network_survives_conversion(write, tmp_path, extension):
    original = write("n.sif", "a\t1\tand1\nNF kB\t-1\tand1\nand1\t1\tc\nc\t0\ta\nlone\n")
    copy = tmp_path / f"copy.{extension}"
    siglogic("convert", original, "-o", copy)
    assert prior(copy) == prior(original)
    assert siglogic("info", copy).values_of("nodes") == ["5"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("n.sif", "a 1 b\nb binds c\n", "n.sif:2: unknown sign 'binds'; write 1"),
        ("n.sif", "a 1 b\nb 2 c\n", "n.sif:2: unknown sign '2'"),
        ("n.sif", "a 1 b\nb c\n", "n.sif:2: this line has two fields"),
        ("n.sif", "a 1 and1\nand1 -1 c\n", "n.sif:2: 'and1' is an AND gate"),
        ("n.sif", "lone\n", "there is no edge"),
        ("n.csv", "source,sign,target,confidence\na,1,b,80\n", "n.csv:2: the confidence is 80"),
        ("n.csv", "source,sign,target,confidence\na,1,b,high\n", "n.csv:2"),
        ("n.csv", "source,colour,target\na,red,b\n", "there is no column 'sign'"),
    ],
)
def test_bad_networks_are_refused_and_nothing_is_overwritten(write, name, content, words):
    output = write("out.tsv", "earlier")
    assert words in refusal("prior", write(name, content), "-o", output)
    assert output.read_text() == "earlier"


@pytest.mark.parametrize("seed", range(3))
def test_confidences_follow_the_publications(write, seed):
    draw = random.Random(seed)
    papers = [*map(str, range(1000, 1040)), "PMC12", "doi10.1/x", "12345678901"]
    rows = [
        (
            f"G{draw.randrange(15)}",
            draw.choice(["controls-expression-of", "interacts-with"]),
            f"G{draw.randrange(15)}",
            draw.sample(papers, draw.randrange(4)),
        )
        for _ in range(200)
    ]
    text = "".join(f"{a}\t{kind}\t{b}\t{';'.join(cited)}\n" for a, kind, b, cited in rows)
    nodes = "\nPARTICIPANT\tPARTICIPANT_TYPE\tPARTICIPANT_NAME\nG1\tProteinReference\tone\n"
    found = prior(write("pc.txt", PATHWAY_COMMONS + text + nodes), "--throughput-cut", 6)
    expected = confidences([(a, b, kind not in UNDIRECTED, c) for a, kind, b, c in rows], cut=6)
    assert found == pytest.approx({(a, 0, b): w for (a, b), w in expected.items()})
    assert len(set(found.values())) > 4


@pytest.mark.parametrize(("pair_count", "confidence"), [(111, 0.8), (112, 0.25)])
def test_high_throughput_starts_above_111_pairs(write, pair_count, confidence):
    text = "".join(f"A\tcatalysis-precedes\tB{index}\t7\n" for index in range(pair_count))
    assert set(prior(write("pc.txt", PATHWAY_COMMONS + text)).values()) == {confidence}


def test_types_directions_and_scores_can_be_chosen(write):
    path = write(
        "pc.txt", PATHWAY_COMMONS + "A\tinteracts-with\tB\t1\nB\tchemical-affects\tC\t2;3\n"
    )
    assert "1 of 2 interactions have no direction" in siglogic("prior", path).stderr
    assert set(prior(path, "--undirected")) == {("A", 0, "B"), ("B", 0, "A"), ("B", 0, "C")}
    assert set(prior(path, "--types", "interacts-with")) == {("A", 0, "B"), ("B", 0, "A")}
    assert "did you mean" in refusal("prior", path, "--types", "chemical-affect")
    scores = write("scores.csv", "publications,low_throughput,high_throughput\n2,0.6,0.1\n")
    assert prior(path, "--scores", scores) == {("B", 0, "C"): 0.6}


def test_omnipath_has_symbols_flags_and_repeated_references(write):
    path = write(
        "omnipath.csv",
        """
        source,target,source_genesymbol,target_genesymbol,is_directed,is_stimulation,is_inhibition,consensus_stimulation,consensus_inhibition,references
        P1,P2,A,B,True,1,False,1,0,KEA:1;SIGNOR:1
        P2,P3,B,C,1,True,1,0,1,KEA:2;KEA:3
        P3,P4,C,D,1,1,1,1,1,KEA:4
        P4,P5,D,E,False,0,0,0,0,KEA:5
        """,
    )  # noqa: E501
    assert prior(path) == {("A", 1, "B"): 0.8, ("B", -1, "C"): 0.9, ("C", 0, "D"): 0.8}


@pytest.mark.parametrize("seed", range(25))
def test_reduction_matches_the_definition_in_any_line_order(write, seed):
    draw = random.Random(seed)
    names = [f"n{index}" for index in range(draw.randint(8, 30))]
    edges = {
        (
            draw.choice(names[max(0, index - 4) : index + 2]),
            draw.choice([1, 1, -1, 0]),
            names[index],
        ): draw.randint(1, 9) / 10
        for index in [*range(len(names)), *draw.choices(range(len(names)), k=len(names))]
    }
    perturbed, measured = [names[0], draw.choice(names[1:-2])], names[-2:]
    data = write("data.csv", midas([perturbed[0], perturbed[1] + "i"], measured))
    lines = [f"{a},{sign},{b},{w}\n" for (a, sign, b), w in edges.items()]
    outputs = []
    for _ in range(2):
        draw.shuffle(lines)
        network = write("network.csv", "source,sign,target,confidence\n" + "".join(lines))
        outputs.append(siglogic("prior", network, "--data", data).stdout)
    assert outputs[0] == outputs[1]
    assert prior(network, "--data", data) == reduce_prior(edges, perturbed, measured)


def test_a_compressed_edge_names_its_nodes_and_loops_survive(write):
    network = write("n.sif", "s 1 x\nx -1 y\ny -1 r\nr 1 z\nz -1 r\nr 1 unmeasured\n")
    rows = siglogic("prior", network, "--data", write("d.csv", midas(["s"], ["r"]))).rows
    assert [(row["source"], row["sign"], row["target"], row["via"]) for row in rows] == [
        ("r", "-1", "r", "z"),
        ("s", "1", "r", "x;y"),
    ]


def test_names_are_paired_by_aliases_or_reported(write):
    network = write("n.sif", "EGF 1 MAPK1\nEGF 1 AKT1\n")
    data = write("d.csv", midas(["egf"], ["p-ERK", "AKT"]))
    assert "--aliases" in refusal("prior", network, "--data", data)
    outcome = siglogic(
        "prior", network, "--data", data, "--aliases", write("a.csv", "p-ERK,MAPK1\n")
    )
    assert [row["target"] for row in outcome.rows] == ["MAPK1"]
    assert "lacks the readout 'AKT' (the nearest name is 'AKT1')" in outcome.stderr


@needs_reference
@pytest.mark.parametrize("case", ["toy_mmb", "liver_dream", "extliver_pcb"])
def test_compression_equals_cellnoptr(case):
    folder = REFERENCE / "fit" / "cases" / case
    text = (REFERENCE / "fit" / "reference" / f"{case}.compressed.sif").read_text()
    if case == "liver_dream":  # which node of a cascade survives there depends on line order
        text = text.replace("ras", "grb2")
    expected = {(a, int(sign), b) for a, sign, b in map(str.split, text.splitlines())}
    assert set(prior(folder / "prior.sif", "--data", folder / "data.csv")) == expected


@needs_reference
def test_public_networks_have_their_published_sizes():
    for source in read_table(REFERENCE / "fit" / "knowledge" / "sources.tsv"):
        outcome = siglogic("info", REFERENCE / "fit" / "knowledge" / source["file"])
        assert outcome.values_of("edges") == [source["edges"]]
    for case in read_table(REFERENCE / "fit" / "cases.tsv"):
        outcome = siglogic("info", REFERENCE / "fit" / "cases" / case["case"] / "prior.sif")
        nodes, gates = (int(outcome.values_of(name)[0]) for name in ("nodes", "and_gates"))
        assert (nodes - gates, outcome.values_of("edges")) == (int(case["nodes"]), [case["edges"]])


@needs_reference
@pytest.mark.parametrize("name", ["pc_erbb2_erbb3", "pc_erbb1_downstream_edges", "pc_mixed_edges"])
def test_confidences_of_pathway_commons(name):
    path = REFERENCE / "fit" / "knowledge" / f"{name}.txt"
    rows = [line.split("\t") for line in path.read_text().split("\n\n")[0].splitlines()[1:]]
    expected = confidences(
        [(row[0], row[2], row[1] not in UNDIRECTED, set(row[4].split(";")) - {""}) for row in rows],
        cut=10,
    )
    found = prior(path, "--throughput-cut", 10)
    assert found == pytest.approx({(a, 0, b): w for (a, b), w in expected.items()})


def test_a_fourth_field_among_gene_numbers_is_a_target_unless_it_is_a_fraction(write):
    network = write("entrez.sif", "1956 1 5594 5595\n5594 1 2353 0.5\n")
    assert prior(network) == {
        ("1956", 1, "5594"): 0.8,
        ("1956", 1, "5595"): 0.8,
        ("5594", 1, "2353"): 0.5,
    }


@pytest.mark.parametrize(
    "function",
    [
        "(a | b) & c",
        "!(a | b)",
        "!(a & b) & c",
        "hill(a & (b | !hill(c)))",
        "(a | !b) & (b | c) | !(a | c) & true",
        "a & false | !(b & !true) & c",
    ],
)
def test_the_gates_of_a_fuzzy_model_stand_for_its_function(write, tmp_path, function):
    model = write("m.sgl", f"model fuzzy\ninput a, b, c\nx = {function}\n")
    siglogic("convert", model, "-o", tmp_path / "m.sif")
    back = tmp_path / "back.sgl"
    siglogic("convert", tmp_path / "m.sif", "--as", "boolean", "--inhibitors", "or", "-o", back)
    rows = "".join(f"{n & 1},{n >> 1 & 1},{n >> 2},5,\n" for n in range(8))
    data = write("d.csv", "TR:a,TR:b,TR:c,DA:ALL,DV:x\n" + rows)
    expected, found = (siglogic("predict", m, data).numbers("predicted") for m in (model, back))
    assert found == expected
    assert set(expected) == {0, 1}


def test_a_function_too_long_to_multiply_out_has_single_edges(write):
    brackets = " & ".join(f"(a{i} | b{i})" for i in range(40))
    model = write("m.sgl", f"model fuzzy\nx = {brackets}\n")
    lines = siglogic("convert", model, "--format", "sif").stdout.splitlines()
    assert sorted(lines) == sorted(f"{name}{i}\t1\tx" for name in "ab" for i in range(40))


def test_lone_nodes_with_commas_do_not_change_the_separator_of_a_sif(write):
    table = write("net.tsv", "source\tsign\ttarget\na\t1\tb\nc,1,d\t\t\ne,1,f\t\t\n")
    sif = table.with_suffix(".sif")
    siglogic("convert", table, "-o", sif)
    assert siglogic("convert", sif, "--format", "tsv") == siglogic(
        "convert", table, "--format", "tsv"
    )


def test_joined_files_leave_no_byte_order_mark_in_a_name(write):
    joined = write("joined.sif", "\ufeffa\t1\tb\n\ufeffb\t1\t\uff43\n")
    assert siglogic("convert", joined, "--format", "sif").stdout == "a\t1\tb\nb\t1\t\uff43\n"


def test_two_columns_of_signs_are_refused(write):
    table = write("edges.csv", "source,sign,target,Sign\na,1,b,-1\n")
    assert "edges.csv:1: two columns are named 'sign'" in refusal("prior", table)


def test_a_sif_that_would_read_back_differently_is_refused(write):
    table = write("net.csv", "sign,source,target\n1,```a,b\n1,b,c\n")
    assert "SIF can't hold" in refusal("convert", table, "--format", "sif")
