"""The parity kit and the hypothesis strategies. An example runs the kit on a GPU."""

import numpy as np
import pytest
from hypothesis import find, given, settings

import trochoid
from trochoid import Lake, ParityCase, ParityError, Sea, Wave, strategies

SEEDED = settings(deadline=None, derandomize=True, database=None, max_examples=60)


def test_a_case_of_one_wave_has_the_words_of_its_formula():
    case = ParityCase(Sea(Wave(64, 1)), [(0, 0), (16, 0)])
    assert case.points[1].tolist() == [16 * 4096, 0, 0, 0, 0, 0, 0, 0]
    assert case.expected[:2, :3] / 65536 == pytest.approx(
        np.array([[0, 1, 0], [-1, 0, 0]]), abs=1e-3
    )
    assert (case.table.shape, case.texels.shape, case.expected.shape) == (
        (2048, 4),
        (1, 4),
        (512, 16),
    )


def test_a_lake_has_its_own_table():
    lake = Lake(2, [(0, 0), (50, 0), (0, 50)], waves=[Wave(4, 0.1)])
    sea = Sea().with_site(lakes=[lake], cell=2)
    assert (ParityCase(sea, (9, 9), basin=1).table != ParityCase(sea, (9, 9)).table).any()
    with pytest.raises(ValueError, match="basin must be from 0 to 1, got 2"):
        ParityCase(sea, (9, 9), basin=2)


def test_seeded_cases_pass_their_own_words_and_name_a_wrong_one():
    cases = list(trochoid.parity_cases(2, seed=2**64 - 1, kinds=["open", "site"]))
    assert [case.name for case in cases[1:]] == [f"site-{2**64 - 1}", "open-0", "site-0"]
    words = cases[3].expected.copy()
    for form in (
        words,
        words.tobytes(),
        memoryview(words),
        words.view("u4"),
        np.asfortranarray(words),
    ):
        cases[3].compare(form)
    words[-129, 4] ^= 1
    with pytest.raises(ParityError, match=r"site-0: normal\.y of trochoid_site_sample at .*; 1 of"):
        cases[3].compare(words)


def test_the_shader_is_whole_or_only_its_function():
    ready = trochoid.parity_shader("hlsl")
    assert trochoid.shader("hlsl", site=True, disturbances=True) in ready and "numthreads" in ready
    assert trochoid.parity_shader("hlsl", part="function") in ready
    assert "trochoid_site" not in trochoid.parity_shader("hlsl", site=False)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda case: case.compare(case.expected.astype("f4")), TypeError, "words must be bytes"),
        (lambda case: case.compare(case.expected[1:]), ValueError, "64 for each point"),
        (lambda _: ParityCase(Sea(), np.zeros((0, 2))), ValueError, "positions must number"),
        (lambda _: ParityCase(Sea(), (np.nan, 0)), ValueError, "x must be from"),
        (lambda _: ParityCase("ocean", (0, 0)), TypeError, "sea must be"),
        (lambda _: ParityCase(Sea(), (0, 0), basin=1), ValueError, "basin must be"),
        (lambda _: trochoid.parity_cases(0), ValueError, "count must be"),
        (lambda _: trochoid.parity_cases(seed=-1), ValueError, "seed must be"),
        (lambda _: trochoid.parity_cases(kinds="pond"), ValueError, "'open', 'weather', 'site'"),
        (lambda _: trochoid.parity_cases(kinds=[]), ValueError, "kinds must not be empty"),
        (lambda _: trochoid.parity_shader("cobol"), ValueError, "dialect must be"),
        (lambda _: trochoid.parity_shader(part="all"), ValueError, "part must be"),
        (lambda _: strategies.spectra(257), ValueError, "max_waves must be"),
    ],
)
def test_bad_input_is_refused_by_name(call, error, words):
    with pytest.raises(error, match=words):
        call(ParityCase(Sea(), (0, 0)))


@pytest.mark.filterwarnings("ignore:.*too high")
@SEEDED
@given(strategies.waves(), strategies.spectra(9), strategies.points(), strategies.times())
def test_drawn_parts_make_a_sea(wave, spectrum, point, time):
    sea = Sea(wave, spectrum, physics=1)
    assert spectrum.waves <= 9 and np.isfinite(sea.height(point, time))


@SEEDED
@given(strategies.parity_cases("site"))
def test_drawn_parity_cases_are_of_their_kind(case):
    assert len(case.texels) > 1 and len(case.points) == 7 * 128


def test_hypothesis_finds_rough_seas_and_shrinks_a_case():
    rough = find(strategies.seas("open"), lambda sea: sea.summary().waves > 40, settings=SEEDED)
    assert rough.physics == 2
    assert len(find(strategies.cases(), lambda c: len(c.points) > 2, settings=SEEDED).points) == 3
