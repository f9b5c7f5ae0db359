import pytest

from support import EXAMPLES, refusal, siglogic

WNT = EXAMPLES / "wnt"
REGULATION = EXAMPLES / "motifs" / "regulation.sgl"


def test_wnt_meets_the_knock_downs_of_the_paper():
    rows = siglogic("check", WNT / "wnt.sgl", WNT / "expectations.tsv").rows
    assert {row["result"] for row in rows} == {"pass"}
    peaks = [round(float(row["observed"]), 4) for row in rows[3:]]
    assert peaks == [0.8055, 0.0329, 0.0329, 0.5178, 0, 0]


def test_only_the_published_mechanism_dips():
    siglogic("check", WNT / "wnt.sgl", WNT / "mechanism.tsv")
    rows = siglogic("check", WNT / "ubiquitination.sgl", WNT / "mechanism.tsv", status=1).rows
    assert [row["result"] for row in rows] == ["pass", "fail", "pass"]


@pytest.mark.parametrize(
    "fix, test, holds",
    [
        ("", "at(52) = 0.75", True),
        ("", "at(52) > 0.75", False),
        ("", "at(52) >= 0.75 and peak(..50) <= 0", True),
        ("", "at(52) >= 0.75 and peak(..51) <= 0", False),
        ("", "mean(51..52) = (0.5 + 0.75) / 2", True),
        ("", "onset = onset of a:on + 2", True),
        ("", "on", True),
        ("", "off", False),
        ("", "unchanged", True),
        ("a:on=0@51..", "peak = control / 2", True),
        ("a:on=0@51..", "at(52) < control at(51)", True),
        ("a:on=0@51..", "decreased", True),
        ("a:on=0@51..", "increased", False),
        ("a:on=0@51..", "unchanged", False),
    ],
)
def test_what_a_test_means(write, fix, test, holds):
    table = write("expected.tsv", f"fix\treadout\ttest\n{fix}\tb:on\t{test}\n")
    (row,) = siglogic("check", REGULATION, table, "--set", "rate=0.5", status=int(not holds)).rows
    assert row["result"] == ("pass" if holds else "fail")


def test_a_screen_lists_just_the_scenarios_that_would_pass_the_check(write):
    table = write(
        "expected.csv", "knockout,readout,test\n,lef:dna,peak > 0.3\njnk1,lef:dna,increased\n"
    )
    screen = ("screen", WNT / "wnt.sgl", "--readout", "lef:dna", "--sweep", "decay_ratio=0.4:0.7:7")
    met = {
        row["decay_ratio"]: row["met"]
        for row in siglogic(*screen, "--expect", table, "--min-met", 0).rows
    }
    assert len(met) == 7 and len(set(met.values())) > 1
    for ratio, count in met.items():
        check = ("check", WNT / "wnt.sgl", table, "--set", f"decay_ratio={ratio}")
        assert siglogic(*check, status=int(count != "2")).stdout.count("pass") == int(count)
    listed = [row["decay_ratio"] for row in siglogic(*screen, "--expect", table).rows]
    assert listed == [ratio for ratio, count in met.items() if count == "2"]


def test_an_expectation_may_name_a_scenario(write):
    scenarios = write("scenarios.tsv", "scenario\tfix\nno input\ta:on=0\n")
    table = write("expected.tsv", "scenario\treadout\ttest\nno input\tb:on\tpeak = 0\n")
    siglogic("check", REGULATION, table, "--scenarios", scenarios)
    assert "--scenarios" in refusal("check", REGULATION, table)


@pytest.mark.parametrize(
    "row, expected",
    [
        ("b:om\tpeak > 0", "'b:on'?"),
        ("b:on\tpeek > 0", "'peak'?"),
        ("b:on\tpeak", "one of <"),
        ("b:on\t1 > 0", "summary"),
        ("b:on\tat(101) > 0", "100"),
    ],
)
def test_a_bad_expectation_is_refused_with_its_line(write, row, expected):
    message = refusal("check", REGULATION, write("e.tsv", f"readout\ttest\nb:on\ton\n{row}\n"))
    assert "e.tsv:3" in message and expected in message


def test_a_test_may_have_decimal_commas(write):
    table = write("expected.csv", "readout;test\nb:on;at(52) = 0,75\n")
    assert siglogic("check", REGULATION, table, "--set", "rate=0.5").numbers("observed") == [0.75]


@pytest.mark.parametrize(
    "model, readout, component",
    [(WNT / "wnt.sgl", "lef:dna", "ga:gtp"), (EXAMPLES / "ecm" / "tnf.sgl", "MMP1", "JUN")],
    ids=["rules", "Boolean"],
)
def test_treatments_that_share_a_batch_give_what_each_gives_alone(write, model, readout, component):
    treatments = [(f"{component}=1@{i % 7}..{7 + i}", 10 + 20 * (i % 3)) for i in range(40)]
    lines = [f"{fix},{steps},{readout},mean >= 0" for fix, steps in treatments]
    table = write("expected.csv", "\n".join(["fix,steps,readout,test", *lines]))
    together = siglogic("check", model, table).numbers("observed")
    for place in [0, 1, 2, 30, 31, 32, 39]:
        fix, steps = treatments[place]
        course = siglogic("simulate", model, "--fix", fix, "--steps", steps).numbers(readout)
        assert together[place] == pytest.approx(sum(course) / len(course), abs=1e-11)
