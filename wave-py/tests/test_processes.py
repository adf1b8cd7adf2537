"""Forked and spawned workers."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")

# A child that hangs is ended by its own alarm, and so reports another exit code than 0.
HELPERS = """
import multiprocessing, os, signal, sys
import numpy as np
import trochoid

sea, points = trochoid.Sea.jonswap(2, 7, physics=2), np.arange(40000.0).reshape(-1, 2)

def gpu_matches_cpu():
    return np.array_equal(sea.height(points[:9], engine="gpu"), sea.height(points[:9]))

def in_fork(job):
    if child := os.fork():
        return print("exit", os.waitpid(child, 0)[1], flush=True)
    signal.alarm(120)
    try:
        print(job(), flush=True)
    except trochoid.GpuError as error:
        print("GpuError", '"spawn"' in str(error), flush=True)
    sys.exit()
"""


def run(folder, *statements):
    script = folder / "parent.py"
    script.write_text(HELPERS + "\n    ".join(["if __name__ == '__main__':", *statements]))
    return subprocess.check_output([sys.executable, script], text=True).splitlines()


def test_a_child_forked_after_the_gpu_opened_is_told_to_spawn_and_exits(tmp_path):
    lines = run(
        tmp_path,
        "print(gpu_matches_cpu(), flush=True)",
        "in_fork(gpu_matches_cpu)",
        "in_fork(lambda: sea.render(size=(8, 8)))",
        "in_fork(sea.parity)",
        "in_fork(lambda: sea.height((1, 2)) == sea.sample((1, 2)).height)",
        "print(gpu_matches_cpu(), flush=True)",
        "with multiprocessing.get_context('spawn').Pool(1) as pool:",
        "    print(pool.apply(gpu_matches_cpu))",
    )
    assert lines == ["True", *["GpuError True", "exit 0"] * 3, "True", "exit 0", "True", "True"]


def test_a_child_forked_before_the_gpu_opened_may_use_it(tmp_path):
    lines = run(tmp_path, "assert trochoid.adapters()", "in_fork(gpu_matches_cpu)")
    assert lines == ["True", "exit 0"]


def test_a_child_starts_worker_threads_of_its_own(tmp_path):
    lines = run(
        tmp_path,
        "def job():",
        "    coast = sea.with_site(trochoid.Bed(-9 + np.eye(9), (0, 0), (80, 80)))",
        "    run = coast.simulate([trochoid.Hull.sphere(1)] * 2, duration=0.1, threads=2)",
        "    return coast.height(points, threads=2).tobytes() + run.position.tobytes()",
        "parents = job()",
        "in_fork(lambda: job() == parents)",
    )
    assert lines == ["True", "exit 0"]
