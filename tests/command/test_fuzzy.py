"""The fuzzy engine, behind `simulate`, `screen` and `check`."""

import random

import pytest

from oracles.fuzzy_models import FuzzyModel, hill
from support import refusal, siglogic


@pytest.mark.parametrize("seed", range(12))
def test_perturbed_runs_match_a_plain_simulation(write, seed):
    draw = random.Random(seed)
    model = FuzzyModel.random(draw, 8)
    initial = {name: draw.random() for name in ["s0", *draw.sample(model.names, 3)]}
    fixed, inhibited, stimulated = draw.sample(model.names, 3)
    if seed % 3 == 0:
        stimulated = fixed
    rows = siglogic(
        "simulate",
        write("m.sgl", model.text),
        "--steps",
        12,
        *(f"--init={name}={value}" for name, value in initial.items()),
        "--fix",
        f"{fixed}=0.7@3..6",
        "--knockdown",
        f"{inhibited}=0.4",
        "--stimulus",
        f"{stimulated}=0.3",
        environment={"SIGLOGIC_SIMD": "baseline"} if seed % 2 else None,
    ).rows
    expected = model.run(12, initial, {stimulated: 0.3}, {inhibited: 0.4}, [(fixed, 0.7, 3, 6)])
    for row, state in zip(rows, expected, strict=True):
        assert {name: float(row[name]) for name in state} == pytest.approx(state, abs=1e-9)


def test_a_screen_of_knockouts_over_several_batches_and_threads(write):
    model = FuzzyModel.random(random.Random(3), 12)
    arguments = [
        "screen",
        write("m.sgl", model.text),
        "--readout",
        "v0",
        "--knockouts",
        2,
        "--steps",
        10,
        "--init",
        "s0=0.8",
    ]
    outcome = siglogic(*arguments, "--threads", 3)
    assert outcome.stdout == siglogic(*arguments, "--threads", 1).stdout
    assert len(outcome.rows) > 64
    for row in outcome.rows:
        knocked_out = dict.fromkeys(row["knockout"].split("+"), 1)
        values = [state["v0"] for state in model.run(10, {"s0": 0.8}, inhibitions=knocked_out)]
        found = [float(row[name]) for name in ("peak", "mean", "final")]
        assert found == pytest.approx([max(values), sum(values) / 11, values[-1]], abs=1e-9)


@pytest.mark.parametrize(("name", "span"), [("dose", "0:1"), ("k", "0.1:2"), ("steep", "1:4")])
def test_each_lane_of_a_sweep_has_its_own_parameters(write, name, span):
    model = write(
        "m.sgl",
        """
        model fuzzy
        param dose = 0.6
        param k = 0.4
        param half = k / 2
        param steep = 2
        a = hill(s, h = half, n = steep)
        b = hill(a, h = k, gain = 0.9)
        init s = dose
        """,
    )
    rows = siglogic("screen", model, "--readout", "b", "--sweep", f"{name}={span}:70").rows
    assert len(rows) == 70
    for row in rows:
        given = {"dose": 0.6, "k": 0.4, "steep": 2, name: float(row[name])}
        a = hill(given["dose"], given["k"] / 2, given["steep"])
        assert float(row["final"]) == pytest.approx(hill(a, given["k"], gain=0.9), abs=1e-9)


def test_expectations_of_a_fuzzy_model(write):
    model = write("m.sgl", "model fuzzy\ninit s = 0.5\na = hill(s)\nb = !hill(a)\n")
    table = write("e.csv", "readout,knockout,test\nb,a,final > control\na,,final > 0.7\n")
    rows = siglogic("check", model, table, status=1).rows
    assert [row["result"] for row in rows] == ["pass", "fail"]
    assert float(rows[1]["observed"]) == pytest.approx(hill(0.5))


@pytest.mark.parametrize("seed", range(8))
def test_a_model_survives_conversion(write, tmp_path, seed):
    model = write("m.sgl", FuzzyModel.random(random.Random(seed), 8).text + "time per step 2.5\n")
    siglogic("convert", model, "-o", tmp_path / "copy.sgl")
    assert "time per step 2.5\n" in (tmp_path / "copy.sgl").read_text()
    runs = [
        siglogic("simulate", path, "--init", "s0=0.4").stdout
        for path in (model, tmp_path / "copy.sgl")
    ]
    assert runs[0] == runs[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("a = hill(s, gain = 2)", "gain is 2; make it a number from 0 to 1"),
        ("a = hill(s, h = 0)", "h is 0"),
        ("a = hill(s, gian = 1)", "did you mean 'gain'"),
        ("a = hill(s, h = 1, h = 2)", "second value for 'h'"),
        ("a = hill(s, h = 1 n = 2)", "')'"),
        ("time per step 0", "a number above 0"),
        ("time 5", "'per step'"),
    ],
)
def test_bad_statements(write, line, words):
    message = refusal("simulate", write("m.sgl", f"model fuzzy\n{line}\n"))
    assert "m.sgl:2" in message
    assert words in message


def test_a_fix_at_zero_holds(write):
    model = write("m.sgl", "model fuzzy\ninit s = 0.5\na = s\n")
    outcome = siglogic("simulate", model, "--steps", 4, "--fix", "a=0@2..3")
    assert outcome.numbers("a") == [0, 0.5, 0, 0, 0.5]
