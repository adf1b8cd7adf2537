"""What release 0.1.1 wrote and gave, against today's package. Never regenerate its files."""

import gzip
import json
import pickle

import format_2_script as script
import pytest
from released_script import HERE

EXPECTED = json.loads((HERE / "expected-2.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
def test_a_pickle_gives_the_released_bits_even_when_pickled_again(name):
    thing = pickle.loads(gzip.decompress((HERE / f"pickles-2/{name}.pickle.gz").read_bytes()))
    again = pickle.dumps(thing)
    assert script.measure(name, thing) == EXPECTED[name]
    assert script.measure(name, pickle.loads(again)) == EXPECTED[name]


def test_the_scripts_calls_make_the_released_things():
    for name, thing in script.things().items():
        assert script.measure(name, thing) == EXPECTED[name], name


def test_the_scripts_calls_save_the_released_bytes():
    for name, data in script.saved_bytes().items():
        assert data == (script.FILES / f"{name}.bin").read_bytes(), name
