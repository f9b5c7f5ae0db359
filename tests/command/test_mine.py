import csv
import json
import random
import shutil
import subprocess

import pytest

from contexts import (
    attribute_set,
    burmeister,
    mined,
    random_context,
    random_series,
    rule_of,
    series_table,
)
from oracles import concepts
from oracles.stem_check import assert_is_stem_base
from support import EXAMPLES, REFERENCE, needs_reference, refusal, siglogic

GENES = ["A", "B", "C"]
ATTRIBUTES = concepts.state_attributes(GENES, "in") + concepts.state_attributes(GENES, "out")
FOLLOWER = "targets, factors\nA, A\nB, A\n"


def pairs_of(all_series, **options):
    return [row for states in all_series for row in concepts.transitions(GENES, states, **options)]


def at_least(support, rules):
    return {rule for rule in rules if rule[0] >= support}


@needs_reference
def test_reference_contexts_give_the_reference_figures():
    with (REFERENCE / "fca" / "expected.tsv").open() as table:
        for case in csv.DictReader(table, delimiter="\t"):
            lines = siglogic("mine", REFERENCE / "fca" / case["file"], "--min-support", 0).stdout
            supports = [int(line.partition("\t")[0]) for line in lines.splitlines()[1:]]
            counts = [sum(support >= least for support in supports) for least in (0, 1, 10)]
            columns = ["rules", "support_1", "support_10", "support_sum"]
            assert [*counts, sum(supports)] == [int(case[name]) for name in columns], case["file"]
            iceberg = siglogic(
                "mine", REFERENCE / "fca" / case["file"], "--min-support=10", "--count"
            )
            assert iceberg.stdout == case["support_10"] + "\n"


@pytest.mark.parametrize("seed", range(40))
def test_random_contexts_agree_with_next_closure(write, seed):
    generator = random.Random(seed)
    size = generator.choice([0, 1, 5, 12, 30, 150]), generator.randint(1, 10)
    attributes, rows = random_context(generator, *size, generator.choice([0.15, 0.5, 0.85]))
    path = write("random.cxt", burmeister(attributes, rows))
    base = concepts.stem_base(attributes, rows)
    for least in (0, 1, 2, 6):
        assert mined(path, "--min-support", least) == at_least(least, base)

    universal = concepts.closure(attributes, rows, frozenset())
    small = {rule for rule in base if len(rule[1] - universal) <= seed % 4}
    assert mined(path, "--min-support", 0, "--max-premise", seed % 4) == small


@pytest.mark.parametrize("seed", range(12))
def test_attributes_with_equal_columns_agree_with_next_closure(write, seed):
    generator = random.Random(seed)
    names, rows = random_context(generator, generator.choice([4, 9, 20]), 7, 0.55)
    column_of = {f"twin{index}": generator.choice([*names, "none"]) for index in range(12)}
    attributes = list(column_of)
    rows = [frozenset(name for name in attributes if column_of[name] in row) for row in rows]
    path = write("twins.cxt", burmeister(attributes, rows))
    base = concepts.stem_base(attributes, rows)
    for least in (0, 3):
        assert mined(path, "--min-support", least) == at_least(least, base)

    universal = concepts.closure(attributes, rows, frozenset())
    small = {rule for rule in base if len(rule[1] - universal) <= seed % 5}
    assert mined(path, "--min-support", 0, "--max-premise", seed % 5) == small


@pytest.mark.parametrize("instructions", ["baseline", "avx2"])
def test_wide_and_tall_contexts_agree_with_next_closure(write, instructions):
    for size in [(4, 135, 0.5), (700, 12, 0.25)]:
        attributes, rows = random_context(random.Random(1), *size)
        path = write("large.cxt", burmeister(attributes, rows))
        found = mined(path, "--min-support", 0, environment={"SIGLOGIC_SIMD": instructions})
        assert found == concepts.stem_base(attributes, rows)


# Objects, attributes and density. Each takes other paths: objects in one word, in bands or in over
# 64 words; short and long rows; several waves; many equal closures; long generators.
SHAPES = [(12, 140, 0.3), (70, 150, 0.035), (60, 36, 0.25), (5000, 15, 0.5), (90, 18, 0.8)]


@pytest.mark.parametrize("shape", SHAPES)
def test_large_bases_are_stem_bases_on_all_instructions_and_threads(write, shape):
    generator = random.Random(1)
    attributes, rows = random_context(generator, *shape)
    # The search comes to objects with few attributes last, and only these tell about these two.
    rows = [*(row | {"usual"} for row in rows), frozenset({"rare", "a0"})]
    attributes += ["usual", "rare"]
    arguments = ["mine", write("large.cxt", burmeister(attributes, rows)), "--min-support", 0]
    outcome = siglogic(*arguments, "--threads", 1)
    assert_is_stem_base(attributes, rows, [rule_of(row) for row in outcome.rows], generator)
    for instructions in ("baseline", "avx2"):
        other = siglogic(*arguments, "--threads", 3, environment={"SIGLOGIC_SIMD": instructions})
        assert other.stdout == outcome.stdout

    def order(row):
        premise = sorted(map(attributes.index, attribute_set(row["premise"])))
        return -int(row["support"]), len(premise), premise

    assert outcome.rows == sorted(outcome.rows, key=order)


@pytest.mark.parametrize("seed", range(8))
def test_random_series_agree_with_next_closure(write, seed):
    all_series = random_series(random.Random(seed), GENES, 3, 4, missing=0.1 * (seed % 2))
    path = write("series.csv", series_table(GENES, all_series))
    base = concepts.stem_base(ATTRIBUTES, pairs_of(all_series))
    for least in (0, 1, 4):
        assert mined(path, "--min-support", least) == at_least(least, base)

    for option, rows in [
        ("--next", pairs_of(all_series, next_only=True)),
        ("--merge", list(set(pairs_of(all_series)))),
    ]:
        assert mined(path, option) == at_least(1, concepts.stem_base(ATTRIBUTES, rows))
    forward = concepts.minimal_rules(ATTRIBUTES[:6], ATTRIBUTES[6:], pairs_of(all_series))
    assert mined(path, "--forward") == forward
    assert mined(path, "--forward", "--max-premise", 1) == {r for r in forward if len(r[1]) <= 1}

    for row in siglogic("mine", path).rows:
        premise = attribute_set(row["premise"])
        having = [states for states in all_series if concepts.support(pairs_of([states]), premise)]
        assert int(row["series"]) == len(having)


def test_each_side_has_its_own_genes(write):
    all_series = random_series(random.Random(3), GENES, 3, 3)
    kept = ATTRIBUTES[:4] + ATTRIBUTES[10:]
    rows = [row & set(kept) for row in pairs_of(all_series)]
    path = write("series.csv", series_table(GENES, all_series))
    assert mined(path, "--from", "a,B", "--to", "C") == at_least(1, concepts.stem_base(kept, rows))


def test_several_inputs_are_pooled(write):
    all_series = random_series(random.Random(4), GENES, 4, 3)
    whole = write("whole.csv", series_table(GENES, all_series))
    reversed_genes = [[state[::-1] for state in states] for states in all_series[2:]]
    first = write("first.csv", series_table(GENES, all_series[:2]))
    second = write("second.csv", series_table(GENES[::-1], reversed_genes))
    assert siglogic("mine", first, second).stdout == siglogic("mine", whole).stdout


@pytest.mark.parametrize("seed", range(6))
def test_association_rules_are_the_luxenburger_base(write, seed):
    attributes, rows = random_context(random.Random(seed), 20, 6, 0.6)
    attributes.append("twin")
    rows = [row | {"twin"} if "a0" in row else row for row in rows]
    path = write("random.cxt", burmeister(attributes, rows))
    found = siglogic("mine", path, "--min-confidence", 0.6, "--min-support", 3).rows
    exact = {rule_of(row) for row in found if row["confidence"] == "1"}
    partial = {rule_of(r)[1:]: float(r["confidence"]) for r in found if r["confidence"] != "1"}
    assert exact == at_least(3, concepts.stem_base(attributes, rows))
    assert partial == pytest.approx(
        {
            rule: confidence
            for rule, confidence in concepts.luxenburger_base(attributes, rows).items()
            if confidence >= 0.6 and concepts.support(rows, rule[0]) >= 3
        }
    )
    limited = siglogic("mine", path, "--min-confidence", 0.6, "--min-support", 3, "--max-premise=2")
    universal = concepts.closure(attributes, rows, frozenset())
    assert limited.rows == [row for row in found if len(rule_of(row)[1] - universal) <= 2]


def test_short_premises_are_minimal_and_derive_the_same(write):
    attributes, rows = random_context(random.Random(5), 12, 8, 0.6)
    short = mined(write("random.cxt", burmeister(attributes, rows)), "--short", "--min-support", 0)
    assert len(short) == len(concepts.stem_base(attributes, rows))
    for support, premise, _ in short:
        assert all(concepts.support(rows, premise - {name}) > support for name in premise)
    for subset in concepts.subsets(attributes):
        derived = concepts.close_under([rule[1:] for rule in short], subset)
        assert derived == concepts.closure(attributes, rows, subset)


def test_output_is_the_same_on_any_number_of_threads(write):
    genes = [f"g{index}" for index in range(9)]
    path = write("series.csv", series_table(genes, random_series(random.Random(6), genes, 8, 5)))
    one = siglogic("mine", path, "--threads", 1).stdout
    assert one.count("\n") > 3000
    assert siglogic("mine", path, "--threads", 5).stdout == one


def test_simulated_pairs_count_once_beside_the_observed(write):
    data = write("data.csv", "series,time,A,B\np,0,1,0\np,1,1,0\nq,0,1,0\nq,1,1,0\n")
    options = ["--model", write("model.bnet", FOLLOWER), "--steps", 9, "--start", "B"]
    observed = 2 * concepts.transitions("AB", [[1, 0], [1, 0]])
    runs = [[[1, 0], [1, 1], [1, 1]], [[0, 1], [0, 0], [0, 0]]]
    simulated = list({row for run in runs for row in concepts.transitions("AB", run)})
    attributes = concepts.state_attributes("AB", "in") + concepts.state_attributes("AB", "out")

    rows = siglogic("mine", data, *options).rows
    expected = at_least(1, concepts.stem_base(attributes, observed + simulated))
    assert {rule_of(row) for row in rows} == expected
    for row in rows:
        counts = [concepts.support(part, rule_of(row)[1]) for part in (observed, simulated)]
        assert [int(row["observed"]), int(row["simulated"])] == counts
        source = "both" if all(counts) else "observation" if counts[0] else "simulation"
        assert row["evidence"] == source

    refuted = siglogic("mine", data, *options, "--refuted", "--forward").rows
    assert [
        (r["premise"], r["conclusion"], r["against"], r["counterexample"]) for r in refuted
    ] == [("A.in.on", "B.out.on", "2", "series p: 0 to 1")]


def test_conditions_reach_the_model(write):
    data = write("data.csv", "condition,time,A,B\nplain,0,1,0\nplain,1,1,1\nko,0,1,0\nko,1,1,0\n")
    options = [data, "--model", write("model.bnet", FOLLOWER), "--refuted", "--count"]
    assert "--scenarios" in refusal("mine", *options)
    assert siglogic("mine", *options, "--conditions", "plain").stdout == "0\n"
    assert siglogic("mine", *options, "--conditions", "ko").stdout == "1\n"
    scenarios = write("scenarios.csv", "scenario,knockout\nplain,\nko,B\n")
    assert siglogic("mine", *options, "--conditions=ko", "--scenarios", scenarios).stdout == "0\n"


def test_raw_values_are_discretised_and_that_is_said(tmp_path):
    raw = [EXAMPLES / "ecm" / "tnf-expression.tsv", "--log2"]
    siglogic("discretize", *raw, "-o", tmp_path / "states.tsv")
    outcome = siglogic("mine", *raw)
    assert "discretised" in outcome.stderr
    assert outcome.stdout == siglogic("mine", tmp_path / "states.tsv").stdout


def test_the_exported_context_has_the_same_rules(write, tmp_path):
    path = write("series.csv", series_table(GENES, random_series(random.Random(7), GENES, 3, 4)))
    siglogic("mine", path, "-o", tmp_path / "context.cxt")
    assert mined(tmp_path / "context.cxt") == mined(path)


@pytest.mark.skipif(not shutil.which("swipl"), reason="no SWI-Prolog")
def test_prolog_export_answers_queries(write, tmp_path):
    names, rows = random_context(random.Random(8), 9, 6, 0.5)
    attributes = ["it's", "back\\slash", "Upper", "é.on", "two words", "x). :- halt(3"]
    rows = [frozenset(attributes[names.index(name)] for name in row) for row in rows]
    path = write("odd.cxt", burmeister(attributes, rows))
    siglogic("mine", path, "--min-support=0", "--min-confidence=0.5", "-o", tmp_path / "rules.pl")

    premises = list(concepts.subsets(attributes))
    write("premises.json", json.dumps([sorted(premise) for premise in premises]))
    goal = (
        "use_module(library(http/json)), open('premises.json', read, S), json_read(S, Ps), "
        "maplist(consequences, Ps, Cs), maplist(follows, Ps, Cs), json_write(user_output, Cs)"
    )
    command = ["swipl", "-q", "-g", goal, "-t", "halt", "rules.pl"]
    process = subprocess.run(
        command, cwd=tmp_path, capture_output=True, encoding="utf-8", env={"LC_ALL": "C.UTF-8"}
    )
    assert (process.returncode, process.stderr) == (0, "")
    answers = [set(answer) for answer in json.loads(process.stdout)]
    assert answers == [concepts.closure(attributes, rows, premise) for premise in premises]


def test_requests_that_cannot_finish_are_refused_with_the_way_out(write):
    for gene_count, series_count in [(3000, 1), (200, 20), (20, 40)]:
        genes = [f"g{index}" for index in range(gene_count)]
        all_series = random_series(random.Random(9), genes, series_count, 6)
        message = refusal("mine", write("wide.csv", series_table(genes, all_series)))
        assert all(way in message for way in ["--genes", "--min-support", "query"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--genes", "A,BB"], "did you mean 'B'"),
        (["--to", "Z"], "--to: unknown gene 'Z'"),
        (["--refuted"], "add --model"),
        (["--knockout", "A"], "no model is given"),
        (["--forward", "--min-confidence", 0.5], "don't go together"),
    ],
)
def test_bad_options_are_refused(write, options, message):
    assert message in refusal("mine", write("data.csv", "time,A,B\n0,1,0\n1,1,1\n"), *options)
