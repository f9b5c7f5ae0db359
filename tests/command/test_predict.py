"""`predict`."""

import itertools
import math
import random

import pytest

from oracles.fuzzy_models import FuzzyModel
from support import EXAMPLES, refusal, siglogic

CHAIN = "model boolean\na = s\nb = a\nc = b\n"

# The first interaction is on from step 1, so that the second is 1 - 0.5^(t - 1).
RULES = """
    model rules
    decay 0.1
    interaction l:r, r:k
    fix l:r = 1 during 1..
    rule l:r -> r:k to 1 at 0.5
    """


def predicted(*arguments):
    return siglogic("predict", *arguments).numbers("predicted")


@pytest.mark.parametrize("seed", range(6))
def test_steady_states_of_untried_doses(write, seed):
    draw = random.Random(seed)
    model = FuzzyModel.random(draw, 5)
    conditions = [[draw.choice([0, 1, draw.random()]) for _ in range(4)] for _ in range(40)]
    header = "TR:s0,TR:s1,TR:v1,TR:v2i,DA:ALL,DV:v0,DV:v4"
    data = write(
        "d.csv", "\n".join([header, *(",".join(map(str, row)) + ",30,," for row in conditions)])
    )
    rows = siglogic("predict", write("m.sgl", model.text), data).rows
    assert len(rows) == 80
    for row in rows:
        *doses, inhibition = conditions[int(row["condition"]) - 1]
        state = model.steady_state(zip(["s0", "s1", "v1"], doses, strict=True), {"v2": inhibition})
        assert (row["time"], row["observed"]) == ("30", "NA")
        if state is None:
            assert row["predicted"] == "NA"
        else:
            assert float(row["predicted"]) == pytest.approx(state[row["readout"]], abs=1e-9)


def test_a_condition_that_oscillates_has_no_prediction(write):
    model = write("m.sgl", "model fuzzy\na = s & !a\n")
    outcome = siglogic(
        "predict", model, write("d.csv", "TR:s,DA:ALL,DV:a\n0,5,0\n1,5,0\n"), "--findings"
    )
    assert [row["predicted"] for row in outcome.rows] == ["0", "NA"]
    assert "does not settle in 1 of 2 conditions, such as 's'" in outcome.stderr
    assert "is 0.5" in outcome.stderr


def test_a_steady_state_waits_for_late_fixes_and_delays(write):
    data = write("d.csv", "TR:s,DA:ALL,DV:c\n1,5,\n")
    assert predicted(write("m.sgl", "model fuzzy\nc = s & x\nfix x = 0.5 during 40..\n"), data) == [
        0.5
    ]
    assert predicted(write("m.sgl", CHAIN + "timing transcription 9\n"), data, "--time", 5) == [1]


def test_the_data_say_whether_a_stimulus_is_given(write):
    data = write("d.csv", "TR:s,DA:ALL,DV:c\n0,5,\n1,5,\n")
    for line in ["init s = 1", "fix s = 1", "fix s = 0", "stimulus s"]:
        assert predicted(write("m.sgl", CHAIN + line), data) == [0, 1]


def test_a_dose_scales_the_pulse_of_a_rule_model_and_inhibitors_name_components(write):
    model = write("m.sgl", RULES.replace("during 1..", "during 2..3"))
    data = write(
        "d.csv", "TR:r:l,TR:ki,DA:ALL,DV:r:k\n1,0,2,\n1,0,3,\n0.5,0,3,\n1,0.2,3,\n0,0,3,\n"
    )
    assert predicted(model, data) == pytest.approx([0, 0.5, 0.25, 0.4, 0])


def test_a_rule_model_takes_one_step_for_each_unit_of_time(write):
    model = write("m.sgl", RULES)
    assert predicted(model, write("s.csv", "time,k:r\n2,0.9\n4,\n")) == [0.5, 0.875]
    halves = write("s.csv", "time,r:k\n1,\n1.25,\n1.5,\n")
    assert "time 1.25 is no whole number of steps" in refusal("predict", model, halves)
    assert predicted(model, halves, "--step-time", 0.5) == [0.5, 0.625, 0.75]
    assert predicted(write("m.sgl", RULES + "time per step 0.5"), halves) == [0.5, 0.625, 0.75]


def test_where_a_time_course_starts(write):
    model = write("m.sgl", CHAIN)
    whole = write("whole.csv", "time,s,a,b,c\n5,0,1,0,0\n6,,,,\n")
    assert predicted(model, whole) == [0, 1, 0, 0, 0, 0, 1, 0]
    assert predicted(model, whole, "--start", "model") == [0] * 8
    assert predicted(model, whole, "--init", "a=0") == [0] * 8

    part = write("part.csv", "time,b\n1,1\n2,\n")
    assert predicted(model, part, "--init", "s=1") == [0, 1]
    assert predicted(model, part, "--start", "observed") == [1, 0]


def test_conditions_start_from_their_shared_control(write):
    data = write("d.csv", "TR:s,DA:ALL,DV:b,DV:c\n0,0,1,0\n1,1,,\n1,2,,\n")
    rows = siglogic("predict", write("m.sgl", CHAIN), data).rows
    assert [row["predicted"] for row in rows if row["treatments"] == "s"] == list("100110")


@pytest.mark.parametrize("seed", range(5))
def test_matching_by_order_is_the_best_of_all(write, seed):
    draw = random.Random(seed)
    model = FuzzyModel.random(draw, 4)
    names = list(model.functions)
    start = {name: draw.random() for name in names}
    states = model.run(12, start)
    seen = [{name: states[step][name] + draw.gauss(0, 0.2) for name in names} for step in (2, 5, 6)]
    lines = [
        ",".join(map(str, [10 * place, *row.values()])) for place, row in enumerate([start, *seen])
    ]
    data = write("s.csv", "\n".join([",".join(["time", *names]), *lines]))

    def cost(steps):
        errors = [
            states[step][x] - row[x] for step, row in zip(steps, seen, strict=True) for x in names
        ]
        return math.fsum(error**2 for error in errors) + 0.1 * (steps[-1] - 3)

    steps = siglogic("predict", write("m.sgl", model.text), data, "--by-order").numbers("step")
    assert cost([int(step) for step in steps[4::4]]) == pytest.approx(
        min(map(cost, itertools.combinations(range(1, 13), 3)))
    )


def test_conditions_of_series_are_treatments_or_scenarios(write):
    model = write("m.sgl", CHAIN)
    rows = [
        f"{index},{name},{time},"
        for index, name in enumerate(["control", "s", "s+bi", "late"])
        for time in (3, 5)
    ]
    data = write("s.csv", "\n".join(["series,condition,time,c", *rows]))
    assert "the condition 'late'" in refusal("predict", model, data)
    scenarios = write("scenarios.csv", "scenario,fix\nlate,s=1@2..\n")
    assert predicted(model, data, "--scenarios", scenarios) == [0, 0, 1, 1, 0, 0, 0, 1]


def test_names_that_the_model_lacks(write):
    model = write("m.sgl", CHAIN)
    outcome = siglogic(
        "predict", model, write("d.csv", "TR:s,TR:il6,DA:ALL,DV:c,DV:stat3\n1,1,5,1,1\n")
    )
    assert [row["readout"] for row in outcome.rows] == ["c"]
    assert "'stat3'" in outcome.stderr
    assert "'il6', so that has no effect" in outcome.stderr

    strange = write("d.csv", "TR:s,DA:ALL,DV:stat3\n1,5,1\n")
    assert "--aliases" in refusal("predict", model, strange)
    assert predicted(model, strange, "--aliases", write("a.csv", "stat3,c\n")) == [1]


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ("TR:s,DA:ALL,DV:c\n0.5,5,\n", [], "d.csv:2: the dose of 's' is neither 0 nor 1"),
        ("TR:s,DA:ALL,DV:c\n10,5,\n", [], "d.csv:2: the dose of 's' is 10"),
        ("TR:s,DA:ALL,DV:c\n1,5,\n", ["--time", 6], "the times are 5"),
        ("time,c\n0,0\n1e9,1\n", [], "give a longer --step-time"),
        ("time,c\n-1,0\n1,1\n", ["--start", "model"], "before the model starts"),
        ("time,c\n0,0\n1,1\n", ["--by-order", "--step-time", 2], "keep one"),
    ],
)
def test_bad_requests(write, content, options, words):
    assert words in refusal("predict", write("m.sgl", CHAIN), write("d.csv", content), *options)


@pytest.mark.parametrize("is_series", [False, True])
def test_a_fit_predicts_what_its_folder_says(write, tmp_path, is_series):
    data = EXAMPLES / "dream4" / "hepg2.csv"
    if is_series:
        data = write(
            "s.csv", "series,time,s,a,b\n1,0,1,0,0\n1,5,1,1,0\n1,60,1,1,1\n2,0,0,1,0\n2,7,0,0,1\n"
        )
    siglogic("fit", data, "-o", tmp_path / "fit", "--penalty", 0.001, "--effort", 0.02)
    assert (
        siglogic("predict", tmp_path / "fit", data).stdout
        == (tmp_path / "fit" / "predictions.tsv").read_text()
    )


def test_the_dose_of_a_condition_may_have_a_decimal_comma(write):
    model = write("m.sgl", "model fuzzy\nerk = egf\n")
    data = write("d.tsv", "condition\ttime\terk\negf=0,5\t0\t0\negf=0,5\t1\t0.4\n")
    assert predicted(model, data) == [0, 0.5]


def test_conditions_with_an_equals_sign_and_no_dose_are_not_taken_as_untreated(write):
    model = write("m.sgl", "model fuzzy\nerk = egf\n")
    data = write("d.csv", "condition,time,erk\nras=wt,0,0\nras=wt,1,1\nras=ko,0,0\nras=ko,1,0\n")
    assert "no variable for the condition 'ras=wt'" in refusal("predict", model, data)


PLANS = {
    "TR:egf,TR:meki,DA:ALL\n0.25,0,30\n1,0.5,30\n": (),
    "TR:egf,TR:meki\n0.25,0\n1,0.5\n": ("--time", 30),
    "treatments,disagreement\negf=0.25,0.2\negf+meki=0.5,0.1\n": ("--time", 30),
}


@pytest.mark.parametrize("plan", PLANS)
def test_conditions_alone_are_predicted_as_with_empty_values(write, plan):
    model = EXAMPLES / "mapk" / "mapk.sgl"
    full = write("full.csv", "TR:egf,TR:meki,DA:ALL,DV:erk\n0.25,0,30,\n1,0.5,30,\n")
    expected = siglogic("predict", model, full).rows
    command = ("predict", model, write("plan.csv", plan))
    assert siglogic(*command, *PLANS[plan], "--readouts", "erk").rows == expected
    rows = siglogic(*command, *PLANS[plan]).rows
    assert [row for row in rows if row["readout"] == "erk"] == expected
    assert {"akt", "egf"} & {row["readout"] for row in rows} == {"akt"}
    if PLANS[plan]:
        assert "have no time; give --time" in refusal(*command)
