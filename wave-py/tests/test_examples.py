"""The examples, and the snippets in the manual."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest

import trochoid

ROOT = Path(__file__).parents[2]


def test_a_boat_follows_long_waves_and_rolls_with_their_slope(tmp_path):
    import buoy_to_boat

    frequency, heave, roll = buoy_to_boat.main(tmp_path / "response.png")
    assert plt.imread(tmp_path / "response.png").std() > 0.05
    assert heave[(0.07 < frequency) & (frequency < 0.2)] == pytest.approx(1, abs=0.1)
    band = (0.15 < frequency) & (frequency < 0.22)
    slope = np.degrees((2 * np.pi * frequency[band]) ** 2 / trochoid.GRAVITY)
    assert band.sum() >= 3
    assert roll[band] / slope == pytest.approx(1, abs=0.5)


def test_mujoco_floats_the_raft_as_our_stepper_does():
    import mujoco_raft

    sea = trochoid.Sea.jonswap(height=1.5, period=6, direction=30, physics=2)
    ours = sea.simulate(mujoco_raft.HULL, duration=10, step=0.01, position=(0, 1, 0)).position[1:]
    assert np.ptp(ours[200:, 1]) > 0.5
    # MuJoCo's step is semi-implicit Euler, and ours is the trapezoidal rule.
    assert mujoco_raft.float_raft(sea, 10) == pytest.approx(
        ours[:, [0, 2, 1]] * [1, -1, 1], abs=0.04
    )


@pytest.mark.filterwarnings("default")
def test_a_dask_sweep_equals_the_serial_run():
    import dask_sweep

    shared, serial = dask_sweep.main()
    assert shared.tobytes() == serial.tobytes()
    assert (np.diff(serial, axis=0) > 0).all()


def test_a_tuned_controller_does_better_on_new_seas():
    import tune_controller

    adrift, guessed, tuned = tune_controller.main()
    assert adrift < guessed < 0.8 * tuned and tuned > 0.5


def test_a_barges_response_follows_capytaines(tmp_path):
    import seakeeping

    assert seakeeping.main(tmp_path / "barge.png") == pytest.approx([1] * 4, abs=0.1)
    assert plt.imread(tmp_path / "barge.png").std() > 0.05


@pytest.mark.filterwarnings("default")
def test_the_notebook_shows_each_picture_once_and_no_noise(monkeypatch):
    import nbclient
    import nbformat

    for name in "MPLBACKEND", "XDG_RUNTIME_DIR":
        monkeypatch.delenv(name, raising=False)
    notebook = nbformat.read(ROOT / "wave-py/examples/tour.ipynb", 4)
    # A kernel leaves the output of native code alone if it finds that it is under test.
    monkeypatch.delenv("PYTEST_CURRENT_TEST")
    nbclient.execute(notebook)
    outputs = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    pictures = [sum("image/png" in it.get("data", {}) for it in cell) for cell in outputs]
    assert pictures == [0, 1, 1, 1, 0, 1, 0]
    assert [it.get("name") for it in outputs[1]] == [None]
    assert float(outputs[-1][-1].text.split()[-1]) > 0.5


def test_help_lists_a_hulls_options():
    for make in trochoid.Hull, trochoid.Hull.box, trochoid.Hull.load:
        assert all(name in make.__doc__ for name in trochoid.types.HullOptions.__annotations__)


def test_hypothesis_finds_no_difference_between_cpu_and_gpu():
    import gpu_parity

    gpu_parity.check()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has EGL")
def test_the_parity_kit_passes_on_opengl():
    script = ROOT / "wave-py/examples/opengl_parity.py"
    variables = os.environ | {"PYOPENGL_PLATFORM": "egl", "EGL_PLATFORM": "surfaceless"}
    printed = subprocess.check_output([sys.executable, script, "open"], env=variables, text=True)
    assert printed.startswith("No word differs on ")


def blocks(language, *pages):
    text = "".join(page.read_text("utf-8") for page in pages)
    return re.findall(rf"```{language}\n(.*?)```", text, re.S)


@pytest.fixture
def run_snippets(tmp_path, monkeypatch):
    """Runs pages' code in order, as a notebook would. Pictures are small, and at a low rate."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("trochoid._picture.SIZE", (64, 36))
    monkeypatch.setitem(trochoid.Sea.render_to.__kwdefaults__, "fps", 0.5)

    def run(*pages):
        names = {}
        for snippet in blocks("python", *pages):
            exec(snippet, names)
        return names

    yield run
    plt.close("all")


def test_the_manuals_snippets_run(run_snippets, tmp_path):
    (tmp_path / "bay.toml").write_text("format = 1")
    shutil.copy(ROOT / "wave-py/examples/buoy.txt", tmp_path)
    run_snippets(ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
    assert (tmp_path / "boat.gif").read_bytes().startswith(b"GIF")


def test_the_tutorial_prints_what_it_shows_and_drives_the_boat(run_snippets, tmp_path, capsys):
    page = ROOT / "docs/tutorials/python.md"
    run = run_snippets(page)["run"]
    assert capsys.readouterr().out == "".join(blocks("text", page))
    surface = run.sea.height(run.position[:, ::2], run.time)
    assert run.position[-1, 0] > 30 and np.corrcoef(run.heave, surface)[0, 1] > 0.8
    for name in "motion.png", "boat.png":
        assert plt.imread(tmp_path / name).std() > 0.05
