"""A fit does not depend on the instruction set, though a search magnifies any other rounding."""

import random

import pytest

from fits import fit
from oracles.fitted_edges import midas_text
from support import EXAMPLES, siglogic


@pytest.fixture
def assert_same_folders(tmp_path):
    def contents(arguments, simd):
        fit(tmp_path / "fit", *arguments, environment={"SIGLOGIC_SIMD": simd})
        return {path.name: path.read_bytes() for path in (tmp_path / "fit").iterdir()}

    def check(*arguments):
        baseline = contents(arguments, "baseline")
        assert contents(arguments, "avx2") == baseline
        assert contents(arguments, "avx512") == baseline

    return check


def test_steady_states(assert_same_folders):
    data, prior = EXAMPLES / "dream4" / "hepg2.csv", EXAMPLES / "dream4" / "prior.tsv"
    assert_same_folders(data, "--prior", prior, "--null", 2, "--effort", 0.05)


@pytest.mark.parametrize("logic", ["fuzzy", "boolean"])
def test_time_courses(assert_same_folders, logic):
    assert_same_folders(EXAMPLES / "toy" / "series.csv", "--logic", logic, "--effort", 0.05)


def test_the_rates_of_a_given_model(assert_same_folders, tmp_path):
    model, data = EXAMPLES / "wnt" / "wnt.sgl", tmp_path / "measured.tsv"
    siglogic("simulate", model, "--set", "attack=0.4", "--watch", "lef:dna", "-o", data)
    rates = "rate(wnt_binds_fz),rate(wnt_binds_lrp),rate(receptors_pair)"
    assert_same_folders(
        data, "--model", model, "--per-rule", "--parameters", rates, "--effort", 0.1
    )


def test_the_transfers_of_a_given_model(assert_same_folders, write):
    draw = random.Random(1)
    measurements = [({"egf": dose / 9}, {"erk": draw.random()}) for dose in range(10)]
    model = write("m.sgl", "model fuzzy\nmek = hill(egf)\nerk = hill(mek) & !hill(egf)\n")
    assert_same_folders(write("data.csv", midas_text(measurements)), "--model", model)
