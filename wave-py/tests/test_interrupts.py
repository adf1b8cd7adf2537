"""Long calls release the GIL and answer Ctrl-C."""

import _thread
import os
import signal
import sys
import threading
import time

import numpy as np
import pytest

from trochoid import Bed, Sea


@pytest.fixture(autouse=True)
def ctrl_c():
    """A background job inherits an ignored SIGINT, and Python then installs no handler."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("work", ["query", "simulate"])
def test_queries_and_runs_stop(sea, raft, threads, work):
    """Each would take an hour, and the interrupt comes from a thread that needs the GIL."""
    slow = Sea.jonswap(4, 9, waves=256)
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        if work == "query":
            slow.height(np.ones((5000, 2)), np.ones((10000, 1)), threads=threads, engine="precise")
        else:
            sea.simulate(raft, duration=1e8, every=10**8, threads=threads)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("work", ["with_site", "load"])
def test_a_bake_stops_and_leaves_no_thread(sea, tmp_path, work):
    """The handler sends the signal again, and raises only the second time.

    A call that never checks would run it only once, on returning. So no time need be measured.
    """
    scene, side = tmp_path / "large.toml", 2049
    scene.write_text("format = 1\n[bed]\nheight = -5\nextent = [2e3, 2e3]\nsize = [4097, 4097]")
    bed = Bed(np.tile(np.linspace(-20, 5, side), (side, 1)), (0, 0), (2e3, 2e3))
    handled, timers, before = [], [], set(os.listdir("/proc/self/task"))

    def send():
        timers.append(threading.Timer(0.01, _thread.interrupt_main))
        timers[-1].start()

    def handle(*_):
        handled.append(True)
        if len(handled) == 2:
            raise KeyboardInterrupt
        send()

    signal.signal(signal.SIGINT, handle)
    try:
        with pytest.raises(KeyboardInterrupt):
            send()
            sea.with_site(bed) if work == "with_site" else Sea.load(scene)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        for timer in timers:
            timer.join()
    while set(os.listdir("/proc/self/task")) - before:
        time.sleep(0.05)
    assert sea.with_site(Bed(-np.ones((2, 2)), (0, 0), (9, 9))).sample((4, 4)).wet
