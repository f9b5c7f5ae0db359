"""`fit --model`."""

import itertools
import json
import math
import random
import re

import pytest

from oracles.fitted_edges import read_network, read_table
from oracles.fuzzy_models import hill
from support import EXAMPLES, REFERENCE, needs_reference, refusal, siglogic

PULSE = """
    model rules
    steps 40
    param on = 1
    param bind = {}
    param pass = {}
    decay {}
    interaction l:x, r:k, k:t
    fix l:x = on during 1..19
    fix l:x = 0
    rule binding: l:x -> r:k to on at bind
    rule passing: r:k -> k:t to on at pass
    """
TRUTH = {"bind": 0.3, "pass": 0.1, "rate(decay)": 0.05}


def pulse(bind=0.3, passing=0.1, decay=0.05, share=1):
    """The time course of k:t in that model, with r:k knocked down to `share`."""
    receptor, target, course = 0, 0, [0]
    for step in range(40):
        target += receptor * passing * (1 - target) - (1 - receptor) * decay * target
        receptor += bind * (share - receptor) if 1 <= step <= 19 else -decay * receptor
        course.append(target)
    return course


def series(values, times=range(41)):
    return "time,k:t\n" + "".join(f"{t},{x}\n" for t, x in zip(times, values, strict=True))


def fit(*arguments):
    return {row["parameter"]: row for row in siglogic("fit", *arguments).rows}


def fitted(parameters):
    return {name: float(row["fitted"]) for name, row in parameters.items()}


def summary(folder):
    return json.loads((folder / "summary.json").read_text())


@pytest.fixture
def model(write):
    return write("pulse.sgl", PULSE.format(0.02, 0.9, 0.5))


def test_rates_are_recovered_and_the_folder_agrees_with_predict(write, model, tmp_path):
    data, folder = write("s.csv", series(pulse())), tmp_path / "fit"
    parameters = fit(data, "--model", model, "-o", folder)
    assert fitted(parameters) == pytest.approx(TRUTH, rel=1e-5)
    assert summary(folder)["undetermined"] == []
    errors = [(a - b) ** 2 for a, b in zip(pulse(), pulse(0.02, 0.9, 0.5), strict=True)]
    assert summary(folder)["written_mse"] == pytest.approx(sum(errors) / 41)
    assert siglogic("predict", folder, data).stdout == (folder / "predictions.tsv").read_text()
    assert "at bind" in (folder / "model.sgl").read_text()


def test_rule_by_rule_chosen_and_held_parameters(write, model, tmp_path):
    data = write("s.csv", series(pulse()))
    assert fitted(fit(data, "--model", model, "--per-rule")) == pytest.approx(
        {"rate(binding)": 0.3, "rate(passing)": 0.1, "rate(decay)": 0.05}, rel=1e-5
    )
    assert list(fit(data, "--model", model, "--parameters", "on,bind")) == ["on", "bind"]
    held = fit(data, "--model", model, "--set", "bind=0.3", "-o", tmp_path / "fit")
    assert fitted(held) == pytest.approx({"pass": 0.1, "rate(decay)": 0.05}, rel=1e-5)
    assert "param bind = 0.3\n" in (tmp_path / "fit" / "model.sgl").read_text()


def test_perturbed_time_courses(write, model):
    rows = [
        f"{name},{name},{time},{pulse(share=share)[time]}"
        for name, share in [("control", 1), ("drug", 0.4)]
        for time in (8, 20, 35)
    ]
    data = write("s.csv", "\n".join(["series,condition,time,k:t", *rows]))
    assert "--scenarios" in refusal("fit", data, "--model", model)
    scenarios = write("scenarios.csv", "scenario,knockdown\ndrug,r=0.6\n")
    found = fit(data, "--model", model, "--scenarios", scenarios)
    assert fitted(found) == pytest.approx(TRUTH, rel=1e-4)


def test_a_scale_and_an_offset(write, model, tmp_path):
    data = write("s.csv", series([200 + 4000 * value for value in pulse()]))
    assert "--fit-scale" in refusal("fit", data, "--model", model)
    found = fit(data, "--model", model, "--fit-scale", "-o", tmp_path / "fit")
    assert fitted(found) == pytest.approx(TRUTH, rel=1e-4)
    [row] = read_table(tmp_path / "fit" / "readouts.tsv")
    assert (float(row["scale"]), float(row["offset"])) == pytest.approx((4000, 200), rel=1e-4)
    for row in read_table(tmp_path / "fit" / "predictions.tsv"):
        assert float(row["predicted"]) == pytest.approx(float(row["observed"]), rel=1e-4)

    fit(data, "--model", model, "--fit-scale", "--no-offset", "-o", tmp_path / "fit")
    assert read_table(tmp_path / "fit" / "readouts.tsv")[0]["offset"] == "0"


def test_times_on_another_scale(write, model, tmp_path):
    data = write("s.csv", series(pulse(), [0.25 * step for step in range(41)]))
    assert "--step-time" in refusal("fit", data, "--model", model)
    assert fitted(fit(data, "--model", model, "--step-time", 0.25)) == pytest.approx(
        TRUTH, rel=1e-5
    )
    found = fit(data, "--model", model, "--fit-step-time", "-o", tmp_path / "fit")
    assert fitted(found) == pytest.approx({**TRUTH, "step time": 0.25}, rel=1e-4)
    assert siglogic("predict", tmp_path / "fit", data).numbers("predicted") == pytest.approx(
        pulse(), abs=1e-5
    )

    sparse = write("s.csv", series(pulse()[::5], [2**place for place in range(9)]))
    fit(sparse, "--model", model, "--by-order", "-o", tmp_path / "fit")
    assert summary(tmp_path / "fit")["mse"] < 1e-5
    assert "time by order" in (tmp_path / "fit" / "model.sgl").read_text()


def test_what_the_data_do_not_determine(write, tmp_path):
    text = PULSE.format(0.5, 0.5, 0.05).replace("at bind", "at bind * share")
    text = text.replace("param on = 1", "param on = 1\n    param share = 0.9")
    model = write("m.sgl", text + "interaction t:u\n    rule unseen: k:t -> t:u to 1 at 0.7\n")
    outcome = siglogic("fit", write("s.csv", series(pulse())), "--model", model)
    found = {row["parameter"]: row for row in outcome.rows}
    assert {name for name, row in found.items() if row["determined"] == "no"} == {
        "bind",
        "share",
        "rate(unseen)",
    }
    assert "do not determine 3 of 5" in outcome.stderr
    assert found["bind"]["remark"] == "trades off with share"
    assert (found["rate(unseen)"]["fitted"], found["rate(unseen)"]["remark"]) == (
        "0.7",
        "no effect on the fit",
    )
    assert fitted(found)["bind"] * fitted(found)["share"] == pytest.approx(0.3, rel=1e-4)


@pytest.mark.lengthy
def test_ranges_cover_the_truth_under_noise(write, model):
    covered, widths = 0, []
    for seed in range(20):
        draw = random.Random(seed)
        data = write("s.csv", series([value + draw.gauss(0, 0.01) for value in pulse()]))
        for name, row in fit(data, "--model", model).items():
            covered += float(row["low"]) <= TRUTH[name] <= float(row["high"])
            widths.append(
                abs(math.log(float(row["fitted"]) / TRUTH[name]))
                / math.log(float(row["high"]) / float(row["low"]))
            )
    assert covered >= 53
    assert sum(widths) / len(widths) > 0.12  # an exact 95 % interval gives 0.2


def test_the_same_bytes_at_any_thread_count(write, model, tmp_path):
    draw = random.Random(1)
    data = write("s.csv", series([value + draw.gauss(0, 0.05) for value in pulse()]))
    folders = []
    for threads in (1, 3):
        fit(data, "--model", model, "--threads", threads, "-o", tmp_path / "fit")
        folders.append({path.name: path.read_bytes() for path in (tmp_path / "fit").iterdir()})
    assert folders[0] == folders[1]


def test_expectations_are_met_if_they_can_be(write, model, tmp_path):
    lines = [
        "readout,knockdown,test",
        "r:k,,at(5) > 0.7",
        "k:t,,at(10) < 0.4 and at(20) > 0.5",
        "k:t,,final > 0.6 * peak",
        "k:t,k=0.5,peak < 0.5 * control",
    ]
    table = write("e.csv", "\n".join(lines))
    siglogic("check", model, table, status=1)
    fit(table, "--model", model, "-o", tmp_path / "fit")
    siglogic("check", tmp_path / "fit", table)
    again = fit(table, "--model", tmp_path / "fit")
    assert all(row["fitted"] == row["written"] for row in again.values())

    table = write("e.csv", "\n".join([*lines, "k:t,,peak > 2"]))
    outcome = siglogic("fit", table, "--model", model, "-o", tmp_path / "fit")
    assert "1 of 5 fail" in outcome.stderr
    assert summary(tmp_path / "fit")["met"] == 4


def test_h_and_gain_from_dose_responses(write, tmp_path):
    model = write("m.sgl", "model fuzzy\nmek = hill(egf)\nerk = hill(mek) & !hill(il1)\n")
    rows = []
    for egf, il1 in itertools.product([0.1, 0.2, 0.5, 1], [0, 0.3, 0.6, 1]):
        mek = hill(egf, 0.3, gain=0.8)
        rows.append(
            f"{egf},{il1},30,{mek},{min(hill(mek, 0.2, gain=0.9), 1 - hill(il1, 0.7, gain=0.6))}"
        )
    data = write("d.csv", "\n".join(["TR:egf,TR:il1,DA:ALL,DV:mek,DV:erk", *rows]))
    expected = {
        "h(egf->mek)": 0.3,
        "gain(egf->mek)": 0.8,
        "h(mek->erk)": 0.2,
        "gain(mek->erk)": 0.9,
        "h(il1->erk)": 0.7,
        "gain(il1->erk)": 0.6,
    }
    assert fitted(fit(data, "--model", model, "-o", tmp_path / "fit")) == pytest.approx(
        expected, rel=1e-4
    )
    [clause] = read_network(tmp_path / "fit" / "edges.tsv")["erk"]
    assert [(edge.source, edge.sign, round(edge.h, 3)) for edge in clause] == [
        ("mek", 1, 0.2),
        ("il1", -1, 0.7),
    ]
    assert list(fit(data, "--model", model, "--parameters", "n")) == [
        "n(egf->mek)",
        "n(mek->erk)",
        "n(il1->erk)",
    ]


def test_a_parameter_at_its_bound_does_not_hold_the_others_back(write):
    points = [(dose, 1.4 * hill(dose, 0.5)) for dose in (0.1, 0.3, 0.5, 0.7, 1)]
    rows = [f"{dose},30,{value}" for dose, value in points]
    data = write("d.csv", "\n".join(["TR:egf,DA:ALL,DV:erk", *rows]))
    model = write("m.sgl", "model fuzzy\nerk = hill(egf, h = 2)\n")
    best = min(
        (step / 10000 for step in range(1000, 6000)),
        key=lambda h: sum((hill(dose, h) - value) ** 2 for dose, value in points),
    )
    found = fitted(fit(data, "--model", model, "--effort", 0.01))
    assert found == pytest.approx({"h(egf->erk)": best, "gain(egf->erk)": 1}, rel=0.01)


def test_conditions_are_held_out_in_turn(write, tmp_path):
    values = [0.2, 0.3, 0.7]
    rows = [f"{dose},1,30,{value}" for dose, value in zip([0, 0.5, 1], values, strict=True)]
    data = write("d.csv", "\n".join(["TR:other,TR:egf,DA:ALL,DV:erk", *rows]))
    model = write("m.sgl", "model fuzzy\ninput other\nerk = hill(egf)\n")
    fit(data, "--model", model, "-o", tmp_path / "fit")

    # The gain can only follow the mean of the conditions that it sees.
    expected = sum((value - (sum(values) - value) / 2) ** 2 for value in values) / 3
    figures = summary(tmp_path / "fit")
    assert figures["held_out_mse"] == pytest.approx(expected, rel=0.01)
    assert figures["held_out_mean_predictor_mse"] == pytest.approx(expected)
    [readout] = read_table(tmp_path / "fit" / "readouts.tsv")
    assert float(readout["held_out_mse"]) == figures["held_out_mse"]

    fit(data, "--model", model, "--folds", 1, "-o", tmp_path / "fit")
    assert "held_out_mse" not in summary(tmp_path / "fit")


def test_a_readout_of_one_condition_is_not_held_out_for_want_of_a_scale(write, tmp_path):
    heading = "TR:egf,DA:ALL,DV:erk,DV:akt\n"
    data = write("d.csv", heading + "0,9,0,NA\n0.5,9,625,NA\n1,9,1000,500\n")
    model = write("m.sgl", "model fuzzy\nerk = hill(egf)\nakt = hill(egf)\n")
    options = ["--model", model, "--fit-scale", "--parameters", "gain", "-o", tmp_path / "fit"]
    fit(data, *options)
    assert summary(tmp_path / "fit")["held_out_mse"] == pytest.approx(0, abs=1e-6)
    readouts = read_table(tmp_path / "fit" / "readouts.tsv")
    assert [row["readout"] for row in readouts if row["held_out_mse"] == "NA"] == ["akt"]

    fit(write("apart.csv", heading + "0.5,9,625,NA\n1,9,NA,500\n"), *options)
    assert "held_out_mse" not in summary(tmp_path / "fit")


def test_one_series_is_held_out_in_stretches_and_has_no_say_in_their_scale(write, tmp_path):
    values = [100 * value for value in pulse()[1:]]
    doubled = values[:20] + [2 * value for value in values[20:]]
    data = write("s.csv", series(doubled, range(1, 41)))
    model = write("m.sgl", PULSE.format(0.3, 0.1, 0.05) + "param idle = 0.5\n")
    options = ["--parameters", "idle", "--fit-scale", "--no-offset", "--folds", 2]
    fit(data, "--model", model, *options, "-o", tmp_path / "fit")
    expected = sum(value**2 for value in values) / 40
    assert summary(tmp_path / "fit")["held_out_mse"] == pytest.approx(expected)


def test_a_gain_that_another_input_masks_is_undetermined(write):
    model = write("m.sgl", "model fuzzy\nx = hill(a) | hill(b)\n")
    data = write("d.csv", "TR:a,TR:b,DA:ALL,DV:x\n1,0,5,0.6\n1,1,5,0.6\n0,0,5,0\n")
    found = fit(data, "--model", model, "--parameters", "gain")
    assert [row["determined"] for row in found.values()] == ["yes", "no"]
    assert found["gain(b->x)"]["low"] == "0"


def test_the_delays_of_the_ecm_network(write):
    written = EXAMPLES / "ecm" / "tnf.sgl"
    truth = write(
        "t.sgl", written.read_text() + "timing JUND: transcription 3\ntiming JUN: protein 1\n"
    )
    lines = []
    for seed in range(1, 9):
        header, *rows = siglogic(
            "simulate", truth, "--random-starts", "--seed", seed
        ).stdout.splitlines()
        lines += [f"{seed}\t{row}" for row in rows]
    found = fit(
        write("s.tsv", "\n".join([f"series\t{header}", *lines])),
        "--model",
        written,
        "--effort",
        0.1,
    )
    changed = {
        name: row["fitted"] for name, row in found.items() if row["fitted"] != row["written"]
    }
    assert changed == {"transcription(JUND)": "3", "protein(JUN)": "1"}
    assert found["transcription(JUND)"]["determined"] == "yes"
    assert found["translation(MMP1)"]["remark"] == "no effect on the fit"


def onset(step, step_time=1):
    return "time,c\n" + "".join(f"{time * step_time},{int(time >= step)}\n" for time in range(12))


def test_delays_in_a_row_trade_off(write):
    model = write("m.sgl", "model boolean\ninit a = 1\nb = a\nc = b\ntiming transcription 2\n")
    found = fit(write("s.csv", onset(5)), "--model", model)
    assert sorted(fitted(found).values()) == [2, 3]
    assert found["transcription(b)"]["remark"] == "trades off with transcription(c)"
    assert (
        sum(fitted(fit(write("s.csv", onset(9)), "--model", model, "--max-delay", 5)).values()) == 9
    )


def test_delays_that_only_help_together_are_found(write):
    """Each b is a step later than written, but its two last readers are on time."""
    chains = [(f"b{i}", [f"c{i}", f"d{i}"]) for i in range(4)]
    lines = ["model boolean", "init a = 1", "timing transcription 2"]
    for middle, readers in chains:
        lines += [f"{middle} = a", f"relay_{middle} = {middle}"]
        lines += [f"{reader} = relay_{middle}" for reader in readers]
    onsets = {middle: 3 for middle, _ in chains}
    onsets |= {reader: 6 for _, readers in chains for reader in readers}
    rows = [[time, *(int(time >= step) for step in onsets.values())] for time in range(12)]
    data = "".join(",".join(map(str, row)) + "\n" for row in [["time", *onsets], *rows])

    found = fitted(fit(write("s.csv", data), "--model", write("m.sgl", "\n".join(lines))))
    changed = {name: value for name, value in found.items() if value != 2}
    assert changed == {
        **{f"transcription({middle})": 3 for middle, _ in chains},
        **{f"transcription(relay_{middle})": 1 for middle, _ in chains},
    }


def test_lags_the_time_of_a_step_and_delays_on_request(write):
    lagged = write("m.sgl", "model boolean\nfix a = 1 during 1..\nc = a[-2]\n")
    assert fitted(fit(write("s.csv", onset(6)), "--model", lagged)) == {"lag(a->c)": 5}
    plain = write("m.sgl", "model boolean\ninit a = 1\nb = a\nc = b\n")
    assert "nothing to fit" in refusal("fit", write("s.csv", onset(4)), "--model", plain)
    found = fit(write("s.csv", onset(4)), "--model", plain, "--parameters", "transcription(c)")
    assert fitted(found) == {"transcription(c)": 3}
    found = fit(write("s.csv", onset(2, 15)), "--model", plain, "--fit-step-time")
    assert float(found["step time"]["low"]) <= 15 <= float(found["step time"]["high"])


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ("time,x:y\n0,0\n1,1\n", [], "the model lacks the readout 'x:y'"),
        ("time,k:t\n5,0.5\n", [], "only one time point"),
        ("time,k:t\n0,\n5,\n", [], "no measured value"),
        (series(pulse()), ["--parameters", "bnd"], "did you mean 'bind'"),
        (series(pulse()), ["--penalty", 1], "--penalty is for learning a network"),
        (series(pulse()), ["--max-delay", 3], "for Boolean models"),
        (series(pulse()), ["--fit-scale", "--by-order"], "while the scale is unknown"),
        ("readout,set,test\nk:t,bind=0.5,peak > 0.5\n", ["--per-rule"], "'rate(binding)'"),
    ],
)
def test_bad_input_leaves_no_folder(write, model, tmp_path, content, options, words):
    data = write("s.csv", content)
    assert words in refusal("fit", data, "--model", model, "-o", tmp_path / "fit", *options)
    assert not (tmp_path / "fit").exists()


def test_times_out_of_order_are_put_right(write, model):
    data = write("s.csv", series(pulse()[::-1], range(40, -1, -1)))
    assert fitted(fit(data, "--model", model)) == pytest.approx(TRUTH, rel=1e-5)


def test_options_for_a_given_model_need_one(write):
    assert "--model" in refusal("fit", write("s.csv", series(pulse())), "--fit-scale")


@needs_reference
@pytest.mark.parametrize("seed", range(5))
def test_the_rates_of_the_single_input_motif(write, tmp_path, seed):
    draw = random.Random(seed)
    text = (REFERENCE / "probrules" / "sim.pl").read_text()
    moved, count = re.subn(
        r"^[\d.]+ *(?=:: \w+_(attack|decay))",
        lambda _: f"{10 ** draw.uniform(-3, 0):.4f}",
        text,
        flags=re.M,
    )
    assert count == 5
    expected = [
        {
            name.strip("()").replace(",", ":") or "time": row[name]
            for name in row
            if name is not None
        }
        for row in read_table(REFERENCE / "probrules" / "sim.expected.tsv")
    ]
    columns = ["time", "y:ys", "z:zs", "w:ws"]
    lines = [",".join(row[name] for name in columns) for row in expected[::20]]
    assert len(lines) == 36

    fit(
        write("s.csv", "\n".join([",".join(columns), *lines])),
        "--model",
        write("m.pl", moved),
        "-o",
        tmp_path / "fit",
    )
    for ours, theirs in zip(siglogic("simulate", tmp_path / "fit").rows, expected, strict=True):
        assert all(abs(float(ours[name]) - float(theirs[name])) < 1e-5 for name in theirs)
