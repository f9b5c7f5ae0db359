"""Pictures are read back from their SVG and held against the tables that they show."""

import gzip
import hashlib
import itertools
import re
import shlex
import struct
import subprocess
from html import unescape

import pytest

from pictures import (
    AWKWARD_NAMES,
    DREAM4,
    ECM,
    SVG,
    WNT,
    Picture,
    awkward_series,
    plot,
    quoted,
    random_network,
)
from support import refusal, siglogic

BLUE, SLATE = "#0072b2", "#5f6670"
NO_PROGRAMS = {"PATH": "/nonexistent"}
WATCHED = ["simulate", WNT, "--watch", "lef:dna"]


def curve(picture, colour):
    """The longest path of a colour, in the units of the picture's one pair of axes."""
    paths = [path.get("d") for path in picture.all("path") if path.get("stroke") == colour]
    points = re.findall(r"[ML]([\d.]+) ([\d.]+)", max(paths, key=len))
    ticks = [text for text in picture.all("text") if text.get("font-size") == "10"]
    across = [(float(t.get("x")), float(t.text)) for t in ticks if t.get("text-anchor") == "middle"]
    up = [(float(t.get("y")) - 3.5, float(t.text)) for t in ticks if t.get("text-anchor") == "end"]

    def value(place, axis):
        (start, low), (end, high) = axis[0], axis[-1]
        return low + (float(place) - start) / (end - start) * (high - low)

    return [(value(x, across), value(y, up)) for x, y in points]


def test_curves_lie_where_the_axes_say(tmp_path):
    picture = plot(tmp_path, *WATCHED, "--knockout", "apc")
    assert {"step", "probability", "unperturbed", "knockout apc"} <= set(picture.texts)
    for colour, options in (BLUE, ["--knockout", "apc"]), (SLATE, []):
        values = siglogic(*WATCHED, *options).numbers("lef:dna")
        points = curve(picture, colour)
        assert len(points) > 100
        for step, value in points:
            assert value == pytest.approx(values[round(step)], abs=0.002)


def test_a_thinned_curve_keeps_a_spike_of_one_step(write, tmp_path):
    model = write("spike.sgl", "model rules\ndecay 1\ninteraction a:b = 0\n")
    options = ["--steps", 20000, "--fix", "a:b=0.8@12345..12345"]
    points = curve(plot(tmp_path, "simulate", model, *options), BLUE)
    step, value = max(points, key=lambda point: point[1])
    assert (step, value) == (pytest.approx(12345, abs=10), pytest.approx(0.8, abs=0.002))


def test_each_measured_replicate_is_a_dot(write, tmp_path):
    data = write(
        "data.csv", "replicate,time,lef:dna\n1,50,0.1\n2,50,0.15\n1,120,0.4\n2,120,0.5\n3,120,\n"
    )
    picture = plot(tmp_path, *WATCHED, "--measured", data)
    assert len(picture.all("circle")) == 4 + 1  # one is in the legend
    other = write("other.csv", "time,unknown\n1,0.5\n")
    assert "no column has" in refusal(*WATCHED, "--measured", other, "--plot", tmp_path / "x.svg")
    assert "add --plot" in refusal(*WATCHED, "--measured", data)


def test_a_state_grid_has_the_states(write, tmp_path):
    text, names = random_network(12)
    command = ["simulate", write("net.bnet", text), "--steps", 9, "--random-starts"]
    rows = siglogic(*command).rows
    picture = plot(tmp_path, *command)
    (cells,) = [path.get("d") for path in picture.all("path") if path.get("fill") == BLUE]
    labels = {text.text: text for text in picture.all("text")}
    drawn = set()
    for box in re.findall(r"M([\d.]+) ([\d.]+)h([\d.]+)v([\d.]+)", cells):
        left, top, width, height = map(float, box)
        (name,) = [name for name in names if 0 < float(labels[name].get("y")) - top < height]
        (step,) = [
            step for step in range(10) if 0 < float(labels[str(step)].get("x")) - left < width
        ]
        drawn.add((name, step))
    assert drawn == {(n, int(row["time"])) for row in rows for n in names if row[n] == "1"} != set()


@pytest.mark.parametrize("options", [[], ["--score", "mean", "--window", "100..200"]])
def test_knock_outs_are_ranked_against_the_unperturbed_score(tmp_path, options):
    command = ["screen", WNT, "--readout", "lef:dna", "--knockouts", 1, *options]
    score = "mean" if options else "peak"
    scores = {row["knockout"]: float(row[score]) for row in siglogic(*command).rows}
    picture = plot(tmp_path, *command)
    shown = [scores[text] for text in picture.texts if text in scores]
    assert shown == sorted(scores.values(), reverse=True)
    course = siglogic(*WATCHED).numbers("lef:dna")
    usual = sum(course[100:201]) / 101 if options else max(course)
    assert f"lef:dna, unperturbed: {usual:.4g}" in picture.tips


def test_gates_say_what_the_formula_says(write, tmp_path):
    model = write("m.bnet", "targets, factors\nx, (a | b) & !(c & d) | e\ny, !(a | b)\n")
    assert sorted(plot(tmp_path, "info", model).tips) == sorted(
        ["a activates OR", "b activates OR", "c inhibits OR", "d inhibits OR"]
        + ["OR activates AND", "OR activates AND", "AND activates x", "e activates x"]
        + ["a inhibits AND", "b inhibits AND", "AND activates y"]
    )


def test_each_arrow_ends_at_its_target_also_against_the_flow(write, tmp_path):
    edges = [("s", "a"), ("a", "b"), ("b", "c"), ("c", "a"), ("b", "a")]
    picture = plot(tmp_path, "info", write("n.sif", "".join(f"{a}\t1\t{b}\n" for a, b in edges)))
    places = {t.text: (float(t.get("x")), float(t.get("y")) - 4) for t in picture.all("text")}
    found = []
    for group in picture.all("g"):
        if group.find(SVG + "title") is not None:
            ends = [re.match(r"M([\d.]+) ([\d.]+)", p.get("d")) for p in group.iter(SVG + "path")]
            nearest = [
                min(
                    "sabc",
                    key=lambda n: abs(complex(*places[n]) - complex(*map(float, e.groups()))),
                )
                for e in ends
            ]
            found.append(tuple(nearest))
    assert sorted(found) == sorted(edges)


def test_a_fit_shows_kept_added_and_dropped_edges(tmp_path):
    folder = tmp_path / "fit"
    command = ["fit", DREAM4 / "hepg2.csv", "--prior", DREAM4 / "prior.tsv", "-o", folder]
    outcome = siglogic(*command, "--penalty", 0.001, "--effort", 0.02, "--plot", tmp_path / "n.svg")
    tips = [tip for tip in Picture(tmp_path / "n.svg").tips if not tip.startswith("AND")]
    kept = sum(row["in_prior"] == "1" for row in outcome.rows)
    dropped = len((folder / "dropped.tsv").read_text().splitlines()) - 1
    counts = [sum(f"; {kind}" in tip for tip in tips) for kind in ("kept", "added", "dropped")]
    assert counts == [kept, len(outcome.rows) - kept, dropped]
    assert 'id="network"' in (folder / "report.html").read_text()


def test_the_null_distribution_is_drawn_against_what_z_comes_from(tmp_path):
    command = ["fit", DREAM4 / "hepg2.csv", "--prior", DREAM4 / "prior.tsv", "-o", tmp_path / "fit"]
    options = ["--penalty", 0.001, "--effort", 0.01, "--null", 8, "--figure", "null"]
    tips = plot(tmp_path, *command, *options).tips
    lines = (tmp_path / "fit" / "null.tsv").read_text().splitlines()[1:]
    errors = [float(line.split("\t")[1]) for line in lines]
    assert sum(int(tip.split(": ")[1]) for tip in tips if " to " in tip) == 8
    (real,) = [float(tip.split(": ")[1]) for tip in tips if tip.startswith("the real prior")]
    mean = sum(errors) / 8
    spread = (sum((error - mean) ** 2 for error in errors) / 7) ** 0.5
    z = float(re.search(r'"z": (.*),', (tmp_path / "fit" / "summary.json").read_text())[1])
    assert (mean - real) / spread == pytest.approx(z, abs=0.01)


def test_awkward_names_stay_text(write, tmp_path):
    series = write("series.csv", awkward_series())
    pairs = itertools.pairwise(AWKWARD_NAMES)
    edges = "source,sign,target\n" + "".join(f"{quoted(a)},1,{quoted(b)}\n" for a, b in pairs)
    network = write("edges.csv", edges)
    for command in ["discretize", series], ["info", series], ["prior", network], ["info", network]:
        assert set(AWKWARD_NAMES) <= set(plot(tmp_path, *command).texts)

    siglogic("convert", network, "-o", tmp_path / "edges.dot")
    subprocess.run(["dot", "-Tsvg", "-O", tmp_path / "edges.dot"], check=True)
    assert set(Picture(tmp_path / "edges.dot.svg").texts) == set(AWKWARD_NAMES)


def test_what_xml_cannot_hold_is_replaced(write, tmp_path):
    series = write("series.csv", "time,a\x01b,c\uffffd\n0,1,9\n1,9,1\n")
    assert {"a b", "c\ufffdd"} <= set(plot(tmp_path, "discretize", series).texts)


def test_pairs_are_drawn_by_their_members_whatever_these_are_named(write, tmp_path):
    drugs = write("drugs.csv", "scenario,knockout\nA,apc\nB,rac\nA+B,lrp\n")
    screen = ["screen", WNT, "--readout", "lef:dna", "--scenarios", drugs, "--combine", 2]
    singles = plot(tmp_path, *screen, "--figure", "ranking").texts
    assert [singles.count(name) for name in ["A", "B", "A+B"]] == [1, 1, 1]
    assert {"A+B", "A+A+B", "B+A+B"} <= set(
        plot(tmp_path, *screen, "--figure", "combinations").texts
    )


def test_time_courses_are_those_of_the_scenarios_that_expectations_leave(write, tmp_path):
    high = write("high.tsv", "readout\ttest\nlef:dna\tpeak > 0.7\n")
    screen = ["screen", WNT, "--readout", "lef:dna", "--knockouts", 1]
    among = ["--among", "rac,lrp,apc", "--expect", high]
    filtered = plot(tmp_path, *screen, *among, "--figure", "extremes").texts
    assert filtered == plot(tmp_path, *screen, "--among", "apc", "--figure", "extremes").texts


def test_ties_are_drawn_in_one_order_by_every_instruction_set(tmp_path):
    screen = ["screen", WNT, "--readout", "lef:dna", "--knockouts", 1, "--score", "final"]
    orders = []
    for simd in ["baseline", "avx2"]:
        siglogic(*screen, "--plot", tmp_path / "ties.svg", environment={"SIGLOGIC_SIMD": simd})
        orders.append(re.findall("<text[^>]*>([^<]*)", (tmp_path / "ties.svg").read_text()))
    assert orders[0] == orders[1]


def test_empty_results_say_so(write, tmp_path):
    flip = write("flip.bnet", "targets, factors\na, !a\n")
    assert "The model has none." in plot(tmp_path, "attractors", flip).texts
    rules = ["mine", ECM / "tnf-expression.tsv", "--log2", "--min-support", 9999]
    assert "There are no rules." in plot(tmp_path, *rules).texts
    never = write("never.tsv", "readout\ttest\nlef:dna\tpeak > 2\n")
    screen = ["screen", WNT, "--readout", "lef:dna", "--expect", never]
    for axis in ["--knockouts", 1], ["--knockouts", 2, "--among", "apc,axin"]:
        assert "No scenario is listed." in plot(tmp_path, *screen, *axis).texts
    assert "no values" in plot(tmp_path, *screen, "--sweep", "attack=0.1:0.9:3").words
    assert "nothing in this result" in plot(tmp_path, *WATCHED, "--figure", "difference").words


def test_a_picture_says_what_it_leaves_out(write, tmp_path):
    model = write("net.bnet", random_network(600)[0])
    assert "Only 500 of the 600 variables" in plot(tmp_path, "simulate", model).words


@pytest.mark.parametrize(
    ("option", "name", "environment", "message"),
    [
        ("--plot", "missing/a.svg", None, "make its folder first"),
        ("--report", "missing/a.html", None, "make its folder first"),
        ("--plot", "a.jpg", None, "end the name in .svg, .png or .pdf"),
        ("--report", "a.pdf", None, "end the name in .html"),
        ("--plot", "a.png", NO_PROGRAMS, "librsvg"),
    ],
)
def test_a_file_that_cannot_be_written_stops_the_job_first(
    tmp_path, option, name, environment, message
):
    endless = ["screen", WNT, "--readout", "lef:dna", "--knockouts", 9]
    outcome = siglogic(*endless, option, tmp_path / name, status=2, environment=environment)
    assert message in outcome.stderr
    assert outcome.stdout == ""
    assert list(tmp_path.iterdir()) == []


def test_a_failed_job_keeps_earlier_pictures(write):
    earlier = write("plot.svg", "earlier")
    refusal("simulate", WNT, "--watch", "unknown", "--plot", earlier)
    assert earlier.read_text() == "earlier"


def test_all_but_networks_work_without_graphviz(tmp_path):
    assert "lef:dna" in plot(tmp_path, *WATCHED, environment=NO_PROGRAMS).texts
    outcome = siglogic(*WATCHED, "--report", tmp_path / "r.html", environment=NO_PROGRAMS)
    page = (tmp_path / "r.html").read_text()
    assert "apt install graphviz" in outcome.stderr
    assert "apt install graphviz" in page
    assert "<svg" in page
    for command in [*WATCHED, "--figure", "network"], ["fit", DREAM4 / "hepg2.csv"]:
        outcome = siglogic(
            *command, "--plot", tmp_path / "n.svg", status=2, environment=NO_PROGRAMS
        )
        assert "apt install graphviz" in outcome.stderr
        assert outcome.stdout == ""


def test_png_has_300_dots_per_inch_and_pdf_is_written(tmp_path):
    width = int(plot(tmp_path, *WATCHED).root.get("width"))
    for name in "a.PNG", "a.pdf":
        siglogic(*WATCHED, "--plot", tmp_path / name)
    assert struct.unpack(">I", (tmp_path / "a.PNG").read_bytes()[16:20])[0] == pytest.approx(
        width * 300 / 96, abs=1
    )
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")


def test_pictures_leave_the_table_as_it_is_and_need_no_particular_threads(tmp_path):
    command = ["screen", WNT, "--readout", "lef:dna", "--knockouts", 2]
    for threads in 1, 3:
        outcome = siglogic(*command, "--threads", threads, "--report", tmp_path / f"{threads}.html")
        assert outcome.stdout == siglogic(*command).stdout
    assert (tmp_path / "1.html").read_bytes() == (tmp_path / "3.html").read_bytes()


def test_a_report_says_how_to_make_it_again(write, tmp_path):
    model = write("it's a model.sgl.gz", gzip.compress(WNT.read_bytes()))
    options = ["--watch", "lef:dna,wnt:fz", "--knockout", "apc", "--knockout", "lrp", "--seed", 7]
    outcome = siglogic("simulate", model, *options, "--report", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text()
    facts = {unescape(a): unescape(b) for a, b in re.findall("<dt>(.*)</dt>\n<dd>(.*)</dd>", page)}
    assert siglogic(*shlex.split(facts["Command"])[1:]).stdout == outcome.stdout
    assert facts["Seed"] == "7"
    assert facts["Version"] == siglogic("--version").stdout.strip()
    assert facts[str(model)] == "SHA-256 " + hashlib.sha256(model.read_bytes()).hexdigest()
