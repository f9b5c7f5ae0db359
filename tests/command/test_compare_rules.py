import json
import random

import pytest

from contexts import burmeister, mined, random_context, random_series, rule_of, series_table
from oracles import concepts
from support import EXAMPLES, refusal, siglogic

STIMULI = """
    series,condition,time,JUN,MMP1
    p,TNF,0,1,0
    p,TNF,2,1,1
    q,TGFB1,0,1,0
    q,TGFB1,2,1,0
    r,TGFB1,0,0,0
    r,TGFB1,2,1,NA
    """


@pytest.mark.parametrize("seed", range(8))
def test_each_listed_rule_holds_on_one_side_and_none_is_lost(write, seed):
    attributes, rows = random_context(random.Random(seed), 14, 6, 0.5)
    parts = {"a.cxt": rows[:8], "b.cxt": rows[6:]}
    folder = write("a.cxt", burmeister(attributes, parts["a.cxt"])).parent
    write("b.cxt", burmeister(["extra", *attributes[::-1]], parts["b.cxt"]))
    found = siglogic("compare", *parts, cwd=folder).rows

    for name, other_name in [("a.cxt", "b.cxt"), ("b.cxt", "a.cxt")]:
        own, other = parts[name], parts[other_name]
        expected = set()
        for support, premise, conclusion in mined(folder / name, "--short"):
            conclusion -= {"extra"}
            if not concepts.support(other, premise):
                expected.add((support, conclusion, "unseen"))
            elif refuted := conclusion - concepts.closure(attributes, other, premise):
                expected.add((support, refuted, "refuted"))
        listed = [row for row in found if row["only"] == name]
        if name == "a.cxt":  # which has the order of attributes that both are shortened in
            assert {(*rule_of(row)[::2], row["other"]) for row in listed} == expected
        for row in listed:
            support, premise, conclusion = rule_of(row)
            assert support == concepts.support(own, premise)
            assert support == concepts.support(own, premise | conclusion)
            having = concepts.support(other, premise)
            assert int(row["other_support"]) == having
            assert int(row["against"]) == having - concepts.support(other, premise | conclusion)
            assert row["other"] == ("refuted" if having else "unseen")
    assert {row["only"] for row in found} == set(parts)


@pytest.mark.parametrize("seed", range(4))
def test_tables_of_rules_are_compared_by_what_follows_from_them(write, tmp_path, seed):
    genes = [f"g{index}" for index in range(3 + seed)]
    all_series = random_series(random.Random(seed), genes, 5, 4)
    bases = {}
    for name, part in [("a.tsv", all_series[:4]), ("b.csv", all_series[1:])]:
        path = write("series.csv", series_table(genes, part))
        siglogic("mine", path, "--min-support", seed % 2, "-o", tmp_path / name)
        bases[name] = mined(path, "--min-support", seed % 2)
    found = siglogic("compare", *bases, cwd=tmp_path).rows

    for name, other_name in [("a.tsv", "b.csv"), ("b.csv", "a.tsv")]:
        given = concepts.close_under([rule[1:] for rule in bases[name]], frozenset())
        others = [rule[1:] for rule in bases[other_name]]
        expected = {
            (support, premise - given, rest)
            for support, premise, conclusion in bases[name]
            if (rest := conclusion - concepts.close_under(others, premise - given))
        }
        assert {rule_of(row) for row in found if row["only"] == name} == expected


def test_every_attribute_of_a_long_premise_counts(write):
    names = [f"a{index}" for index in range(9)]

    def table(premises):
        rows = (f"1\t{' & '.join(premise)}\tx\n" for premise in premises)
        return "support\tpremise\tconclusion\n" + "".join(rows)

    shorter = [[name for name in names if name != left_out] for left_out in names]
    outcome = siglogic("compare", write("a.tsv", table([names])), write("b.tsv", table(shorter)))
    assert [row["only"][-5:] for row in outcome.rows] == ["b.tsv"] * len(shorter)


def rule_table(*rules):
    return "support\tpremise\tconclusion\n" + "".join(f"1\t{p}\t{c}\n" for p, c in rules)


@pytest.mark.parametrize("typed", ["a, b", "a,b", "a&b", "a && b", "a; b", "a &b"])
def test_a_list_with_another_separator_is_refused(write, typed):
    clean = write("clean.tsv", rule_table(("a & b", "c")))
    for others in [[("x", "y")], [("a & x", "b")]]:
        message = refusal("compare", clean, write("t.tsv", rule_table(*others, (typed, "c"))))
        assert f"t.tsv:3: '{typed}' could be one attribute or several" in message


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_every_attribute_of_a_conclusion_counts(write, size):
    names = [f"x{index}" for index in range(size)]
    whole = write("whole.tsv", rule_table(("a", " & ".join(names))))
    for last in names:
        part = rule_table((" & ".join(name for name in ["a", *names] if name != last), last))
        rows = siglogic("compare", whole, write("part.tsv", part)).rows
        assert [row["only"][-9:] for row in rows] == ["whole.tsv"] * (size > 1)


def test_typed_rules_equal_clean_ones(write):
    clean = rule_table(("", "u"), ("", "v"), ("a & size (1,2]", "c"))
    typed = rule_table(("TRUE", "u"), ("{}", "v"), ("A   &  size (1,2]", "C"))
    assert siglogic("compare", write("a.tsv", clean), write("b.tsv", typed)).rows == []


def test_names_that_one_table_tells_apart_stay_apart(write):
    for first, second in [("a", "A"), ("x", "true")]:
        both = write("both.tsv", rule_table((first, second), (second, "y")))
        one = write("one.tsv", rule_table((first, "y")))
        for tables in [(both, one), (one, both)]:
            assert [row["only"][-8:] for row in siglogic("compare", *tables).rows] == [
                "both.tsv"
            ] * 2


def test_equivalent_tables_do_not_differ(write, tmp_path):
    path = write("c.cxt", burmeister(*random_context(random.Random(1), 60, 22, 0.5)))
    siglogic("mine", path, "-o", tmp_path / "a.tsv")
    siglogic("mine", path, "--short", "--min-confidence", 0.9, "-o", tmp_path / "b.tsv")
    assert len((tmp_path / "a.tsv").read_text().splitlines()) > 1100
    outcome = siglogic("compare", tmp_path / "a.tsv", tmp_path / "b.tsv")
    assert outcome.rows == []
    assert "have exceptions, and were left out" in outcome.stderr


def test_two_conditions_of_one_file(write):
    path = write("stimuli.csv", STIMULI)
    options = ["--between", "TNF,TGFB1", "--forward"]
    assert siglogic("compare", path, path, *options).stdout.splitlines()[1:] == [
        "TNF\t1\t\tMMP1.out.on\trefuted\t2\t1\tseries q: 0 to 2",
        "TGFB1\t1\tJUN.in.on\tMMP1.out.off\trefuted\t1\t1\tseries p: 0 to 2",
    ]


def test_a_missing_value_refutes_nothing(write):
    a = write("a.csv", "time,A\n0,1\n1,1\n")
    rows = siglogic("compare", a, write("b.csv", "time,A\n0,1\n1,NA\n")).rows
    assert [(row["other"], row["against"]) for row in rows] == [("unknown", "0")]


def test_what_cannot_be_compared_is_refused(write):
    series = write("stimuli.csv", STIMULI)
    rules = write("rules.tsv", "support\tpremise\tconclusion\n3\ta\tb\n")
    context = write("context.csv", "object,a,b\nx,1,0\n")
    model = EXAMPLES / "ecm" / "tnf.sgl"
    for arguments, message in [
        ([series, series], "--between X,Y"),
        ([series, series, "--between", "TNF"], "takes two conditions"),
        ([series, series, "--between", "TNF,TGFB"], "did you mean 'TGFB1'"),
        ([series, context], "can't be compared"),
        ([series, rules], "run 'siglogic mine' on that first"),
        ([rules, rules, "--min-support", 2], "mined already"),
        ([rules, write("cut.tsv", "support\tpremise\tconclusion\n3\ta\n")], "cut.tsv:2"),
        ([series, context, "--knockout", "JUN"], "is for models"),
        ([model, model, "--forward"], "is for the rules of series"),
    ]:
        assert message in refusal("compare", *arguments)
    assert "this is a table of rules" in refusal("query", rules, "a -> b")


def test_json_stays_valid_with_a_file_name_that_is_not_utf8(write):
    folder = write("\udce9.csv", "time,a\n0,0\n1,1\n").parent
    write("b.csv", "time,a\n0,1\n1,0\n")
    siglogic("compare", "\udce9.csv", "b.csv", "-o", "out.json", cwd=folder)
    rows = json.loads((folder / "out.json").read_text())
    assert {row["only"] for row in rows} == {"\ufffd.csv", "b.csv"}
