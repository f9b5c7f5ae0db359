import csv
import itertools
import random
from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

from oracles.coin_throws import Fix, Model, Rule, random_model, random_resting_model, simulate
from support import EXAMPLES, REFERENCE, needs_reference, refusal, siglogic

WNT = EXAMPLES / "wnt" / "wnt.sgl"
REGULATION = EXAMPLES / "motifs" / "regulation.sgl"
SUMMARIES = ["peak", "mean", "final"]


def screen_wnt(*options, model=WNT, **settings):
    return siglogic("screen", model, "--readout", "lef:dna", *options, **settings)


def summaries_in(row):
    return [float(row[name]) for name in SUMMARIES]


def summaries_of(model, readout):
    course = simulate(model)[readout]
    return pytest.approx([max(course), fmean(course), course[-1]], abs=1e-11)


def screen_random_model(write, seed, *options, **shape):
    model = random_model(random.Random(seed), **shape)
    readout = model.rules[0].target
    rows = siglogic("screen", write("m.sgl", model.text()), "--readout", readout, *options).rows
    return model, readout, rows


@needs_reference
@pytest.mark.parametrize("model", [WNT, REFERENCE / "probrules" / "wnt.pl"], ids=["sgl", "pl"])
@pytest.mark.parametrize(
    "name, options, keys",
    [
        ("wnt-knockouts.csv", ["--knockouts", 2], ["knockout"]),
        ("wnt-added-rules.csv", ["--add-rules"], ["source", "target", "towards"]),
    ],
)
def test_wnt_screens_give_the_reference_values(model, name, options, keys):
    def by_key(rows):
        return {tuple(row[key] for key in keys): summaries_in(row) for row in rows}

    with (REFERENCE / "probrules" / name).open() as file:
        expected = by_key(csv.DictReader(file))
    found = by_key(screen_wnt(*options, model=model).rows)
    assert found.keys() == expected.keys()
    errors = [abs(a - b) for key in found for a, b in zip(found[key], expected[key], strict=True)]
    assert max(errors) < 1e-9


def test_added_rules_of_wnt_fall_into_the_classes_of_the_paper():
    classes = Counter(row["class"] for row in screen_wnt("--add-rules").rows)
    assert classes == {"unchanged": 8359, "decreased": 553, "increased": 246, "constitutive": 222}


def test_threads_give_the_same_bytes_and_vector_widths_the_same_values():
    one = screen_wnt("--knockouts", 2, "--threads", 1)
    assert screen_wnt("--knockouts", 2, "--threads", 3).stdout == one.stdout
    for simd in ["baseline", "avx2"]:
        narrow = screen_wnt("--knockouts", 2, environment={"SIGLOGIC_SIMD": simd})
        assert narrow.numbers("mean") == pytest.approx(one.numbers("mean"), abs=2e-12)


@pytest.mark.parametrize("seed", range(6))
def test_knock_outs_and_epistasis_agree_with_all_coin_throws(write, seed):
    model, readout, rows = screen_random_model(write, seed, "--knockouts", 3, "--score", "mean")
    components = sorted({part for name in model.initial for part in name.split(":")})
    assert [row["knockout"] for row in rows] == [
        "+".join(group) for size in (1, 2, 3) for group in itertools.combinations(components, size)
    ]

    def mean_without(*group):
        return fmean(simulate(model.without(*group))[readout])

    for row in rows:
        group = row["knockout"].split("+")
        assert summaries_in(row) == summaries_of(model.without(*group), readout)
        if len(group) == 2:
            alone = mean_without(group[0]) + mean_without(group[1])
            epistasis = mean_without(*group) - alone + mean_without()
            assert float(row["epistasis"]) == pytest.approx(epistasis, abs=1e-11)
        else:
            assert row["epistasis"] == "NA"


@pytest.mark.parametrize("seed", range(6))
def test_added_rules_agree_with_all_coin_throws(write, seed):
    model, readout, rows = screen_random_model(
        write, seed, "--add-rules", size=5, most_rules=[2, 3, 7][seed % 3], steps=6
    )
    rate = Counter(rule.rate for rule in model.rules).most_common(1)[0][0]
    assert len(rows) == 6 * 4 * 2
    for row in rows:
        source = row["source"] == "true" or row["source"]
        added = Rule(source, row["target"], float(row["towards"]), rate)
        assert summaries_in(row) == summaries_of(
            replace(model, rules=[*model.rules, added]), readout
        )


@pytest.mark.parametrize("seed", range(25))
def test_what_a_screen_skips_cannot_differ(write, seed):
    """Equal scenarios fill each batch, so that it changes one interaction and skips the most."""
    lanes = 32
    model = random_resting_model(random.Random(seed))
    lines = [f"{name} {lane},{name}=0.25@1..3" for name in model.initial for lane in range(lanes)]
    table = write("scenarios.csv", "\n".join(["scenario,fix", *lines]))
    options = ["--readout", ",".join(model.initial), "--scenarios", table]
    rows = siglogic("screen", write("m.sgl", model.text()), *options).rows
    means = {(row["scenario"], row["readout"]): float(row["mean"]) for row in rows}
    for name in model.initial:
        for readout, course in simulate(model.with_fix(Fix(name, 0.25, 1, 3))).items():
            assert means[f"{name} 0", readout] == pytest.approx(fmean(course), abs=1e-11)


@pytest.mark.parametrize(
    "rules, fix",
    [
        ([Rule("a:b", "c:d", 0, 0.9)], Fix("c:d", 1, 0, 1)),
        ([Rule("a:b", "c:d", 0, 0)], Fix("c:d", 1, 0, 0)),
    ],
    ids=["falls back at a rate that its source sets", "is kept up by a rule of rate 0"],
)
def test_an_interaction_away_from_its_initial_value_is_not_skipped(write, rules, fix):
    model = Model({"a:b": 1, "c:d": 0}, rules, decay=0.2, steps=5, fixes=[fix])
    options = ["--readout", "c:d", "--knockouts", 1, "--among", "a"]
    [row] = siglogic("screen", write("m.sgl", model.text()), *options).rows
    assert summaries_in(row) == summaries_of(model.without("a"), "c:d")


@pytest.mark.parametrize("rates", list(itertools.product([0.25, 0.75], repeat=3)))
def test_rules_of_equal_and_unequal_rates_agree_with_all_coin_throws(write, rates):
    sources = {"a:b": 0.3, "c:d": 0.6, "e:f": 0.8}
    rules = [
        Rule(source, "g:h", towards, rate)
        for source, towards, rate in zip(sources, [1, 0, 0.5], rates, strict=True)
    ]
    model = Model({**sources, "g:h": 0.4}, rules, decay=0.2, steps=4)
    options = ["--readout", "g:h", "--remove-rules"]
    rows = siglogic("screen", write("m.sgl", model.text()), *options).rows
    for i, row in enumerate(rows):
        rest = replace(model, rules=rules[:i] + rules[i + 1 :])
        assert summaries_in(row) == summaries_of(rest, "g:h")
    whole = siglogic("simulate", write("m.sgl", model.text())).numbers("g:h")
    assert whole == pytest.approx(simulate(model)["g:h"], abs=1e-11)


@pytest.mark.parametrize("usual", [0.03, 0.15, 0.21, 0.3, 0.57, 0.69])
def test_a_score_right_on_a_threshold_is_unchanged(write, usual):
    model = write("m.sgl", f"model rules\ndecay 0.5\ninteraction a:b = {usual}\n")
    starts = [f"{thirds},a:b={usual * thirds / 3:.6g}" for thirds in [1.99, 2, 4, 4.01]]
    table = write("starts.csv", "\n".join(["scenario,init", *starts]))
    rows = siglogic("screen", model, "--readout", "a:b", "--scenarios", table).rows
    assert [row["class"] for row in rows] == ["decreased", "unchanged", "unchanged", "increased"]


def test_a_parameter_of_one_scenario_leaves_the_next_alone(write):
    table = write("scenarios.csv", "scenario,set\nbefore,\nslow,attack=0.2\nafter,\n")
    before, slow, after = map(summaries_in, screen_wnt("--scenarios", table).rows)
    assert before == after != slow


@pytest.mark.parametrize("seed", range(4))
def test_removed_rules_agree_with_all_coin_throws(write, seed):
    model, readout, rows = screen_random_model(write, seed, "--remove-rules", most_rules=7)
    assert [row["removed"] for row in rows] == [f"r{i}" for i in range(len(model.rules))]
    for i, row in enumerate(rows):
        rest = model.rules[:i] + model.rules[i + 1 :]
        assert summaries_in(row) == summaries_of(replace(model, rules=rest), readout)


@pytest.mark.parametrize("seed", range(4))
def test_a_table_of_scenarios_agrees_with_all_coin_throws(write, seed):
    model = random_model(random.Random(seed))
    first, second, *_, readout = model.initial
    left, right = second.split(":")
    table = write(
        "scenarios.csv",
        f"""
        scenario,knockout,knockdown,fix,init,steps
        none,,,,,
        both,{left}+{right},,,,
        partial,,{left}=0.3,,,
        pulse,,,{second}=0.9@1..2,,
        pulse,,,{first}=0.1@3..,,
        short,,,,{readout}=0.5,4
        """,
    )
    expected = {
        "none": model,
        "both": model.without(left, right),
        "partial": model.knocked_down(left, 0.3),
        "pulse": model.with_fix(Fix(second, 0.9, 1, 2)).with_fix(Fix(first, 0.1, 3)),
        "short": replace(model, initial={**model.initial, readout: 0.5}, steps=4),
    }
    path = write("m.sgl", model.text())
    rows = siglogic("screen", path, "--readout", readout, "--scenarios", table).rows
    assert [row["scenario"] for row in rows] == list(expected)
    for row in rows:
        assert summaries_in(row) == summaries_of(expected[row["scenario"]], readout)


@pytest.mark.parametrize("seed", range(4))
def test_sensitivities_agree_with_differences_of_all_coin_throws(write, seed):
    model, readout, rows = screen_random_model(write, seed, "--sensitivity")
    found = {row["rate"]: float(row["d_mean"]) for row in rows}
    for i, rule in enumerate(model.rules):
        low, high = (
            fmean(
                simulate(replace(model, rules=[*model.rules[:i], nudged, *model.rules[i + 1 :]]))[
                    readout
                ]
            )
            for nudged in (replace(rule, rate=rule.rate + step) for step in (-1e-5, 1e-5))
        )
        assert found[f"rule r{i}"] == pytest.approx((high - low) / 2e-5, abs=1e-4)


def test_a_sweep_of_two_parameters_equals_single_runs():
    rows = screen_wnt("--sweep", "attack=0.1:0.9:3:log", "--sweep", "decay_ratio=1/4:3/4:2").rows
    grid = [(float(row["attack"]), float(row["decay_ratio"])) for row in rows]
    assert grid == list(itertools.product([0.1, 0.3, 0.9], [0.25, 0.75]))
    for (attack, ratio), row in zip(grid, rows, strict=True):
        settings = ["--set", f"attack={attack}", "--set", f"decay_ratio={ratio}"]
        course = siglogic("simulate", WNT, "--watch", "lef:dna", *settings).numbers("lef:dna")
        assert summaries_in(row) == pytest.approx(
            [max(course), fmean(course), course[-1]], abs=1e-9
        )


def test_timing_summaries_of_a_window():
    """B halves its distance to 1 from step 50 to 54, and then halves."""
    (row,) = siglogic(
        *("screen", REGULATION, "--readout", "b:on", "--sweep", "rate=0.5:0.5:1"),
        *("--fix", "a:on=0@54..", "--window", "51..56"),
        *("--summaries", "peak,peak_time,trough,trough_time,onset,final,mean"),
    ).rows
    course = [0.5, 0.75, 0.875, 0.9375, 0.46875, 0.234375]
    assert [float(row[name]) for name in ("peak", "trough", "final")] == [
        course[3],
        *course[5:] * 2,
    ]
    assert float(row["mean"]) == pytest.approx(fmean(course))
    assert [row["peak_time"], row["trough_time"], row["onset"]] == ["54", "56", "52"]


def test_a_course_that_still_creeps_up_peaks_at_its_end():
    """By step 75 it is within 1e-7 of 1, which is far more than rounding."""
    (row,) = siglogic(
        *("screen", REGULATION, "--readout", "b:on", "--sweep", "rate=0.5:0.5:1"),
        *("--fix", "a:on=1@50..", "--window", "51..75", "--summaries", "peak_time"),
    ).rows
    assert row["peak_time"] == "75"


def test_several_readouts_and_whole_trajectories_equal_single_runs():
    readouts = ["lef:dna", "bcat:bcatpp"]
    screen = (
        "screen",
        WNT,
        "--readout",
        ",".join(readouts),
        "--knockouts",
        1,
        "--among",
        "apc,lrp",
    )
    trajectories = siglogic(*screen, "--trajectories").rows
    summaries = siglogic(*screen).rows
    assert len(summaries) == 4
    for row in summaries:
        run = siglogic("simulate", WNT, "--knockout", row["knockout"]).numbers(row["readout"])
        own = [point for point in trajectories if point["knockout"] == row["knockout"]]
        assert [float(point[row["readout"]]) for point in own] == pytest.approx(run, abs=1e-11)
        assert float(row["peak"]) == pytest.approx(max(run), abs=1e-11)


@pytest.mark.parametrize(
    "options, expected",
    [
        (["--knockouts", 12], "scenarios"),
        (["--sweep", "attack=0:1:200000", "--sweep", "washout=0:1:200000"], "scenarios"),
        (["--sweep", "attack=0:2:5"], "attack"),
        (["--sweep", "attack=0:1"], "like attack=0.1:0.9:5"),
        (["--knockouts", 1, "--among", "apx"], "'apc'?"),
        (["--knockouts", 1, "--window", "0..999"], "300"),
        ([], "--knockouts"),
    ],
)
def test_a_bad_screen_is_refused_and_an_earlier_result_stays(write, options, expected):
    earlier = write("result.tsv", "earlier\n")
    assert expected in refusal("screen", WNT, "--readout", "lef:dna", *options, "-o", earlier)
    assert earlier.read_text() == "earlier\n"


def test_a_misspelt_column_of_scenarios_is_refused(write):
    table = write("scenarios.tsv", "scenario\tknokout\nno apc\tapc\n")
    message = refusal("screen", WNT, "--readout", "lef:dna", "--scenarios", table)
    assert "scenarios.tsv:1" in message and "'knockout'?" in message


def test_the_findings_name_the_pair_that_only_works_together(write):
    model = write(
        "m.sgl",
        """
        model rules
        decay 1
        interaction a:a = 1, b:b = 1, c:c = 1, out:out
        rule (a:a | b:b) & c:c -> out:out to 1 at 1
        """,
    )
    told = siglogic("screen", model, "--readout", "out:out", "--knockouts", 2, "--findings").stderr
    assert "beyond both members in the peak of out:out: a+b (0).\n" in told


def test_a_plus_in_a_name_does_not_split_a_list(write):
    model = write("m.sgl", 'model fuzzy\ninit "Ca2+" = 1, k = 1\nout = "Ca2+" | k\n')
    table = write(
        "s.tsv", "scenario\tknockout\tinit\none\tCa2+\t\nboth\tCa2+, k\t\nlow\tk\tCa2+=0.5\n"
    )
    outcome = siglogic("screen", model, "--readout", "out", "--scenarios", table)
    assert outcome.numbers("final") == [1, 0, 0.5]
