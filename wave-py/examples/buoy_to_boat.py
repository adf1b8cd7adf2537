"""From a buoy's record to a boat's heave and roll response, plotted.

python buoy_to_boat.py response.png [clip.gif]
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import trochoid

# A made-up swell and wind sea, in the layout of NDBC's spectral density files.
RECORD = Path(__file__).with_name("buoy.txt")


def response(run: trochoid.Trajectory) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Frequencies in Hz, and the response amplitudes of heave and roll per metre of wave."""
    wave = run.sea.height(run.position[:, 0, ::2], run.time)
    rate = 1 / (run.time[1] - run.time[0])

    def power(signal: np.ndarray) -> np.ndarray:
        pieces = np.lib.stride_tricks.sliding_window_view(signal - signal.mean(), 256)[::64]
        found: np.ndarray = (abs(np.fft.rfft(pieces * np.hanning(256))) ** 2).mean(axis=0)
        return found

    strong = power(wave) > 1e-3 * power(wave).max()
    motions = run.heave[:, 0], run.roll[:, 0]
    heave, roll = (np.sqrt(power(motion) / power(wave))[strong] for motion in motions)
    return np.fft.rfftfreq(256, 1 / rate)[strong], heave, roll


def main(plot: str, clip: str | None = None) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    sea = trochoid.Sea.buoy(
        RECORD, "2024-03-01 12:40", direction=90, spread=15, waves=128, physics=2
    )
    world = trochoid.World(sea, step=1 / 30)
    boat = world.add(trochoid.Hull.model("boat", physics=2))
    # Soft lines from bow and stern hold it beam on to the waves, as in a wave tank.
    for end in -3, 3:
        fast, anchor = (end, 0, 0), (15 * end, 0, 0)
        world.add_line(trochoid.Line(body=boat, point=fast, to=anchor, length=35, stiffness=500))
    run = world.run(300, every=6)

    figure, axes = plt.subplots(2, 2, figsize=(11, 6), layout="constrained")
    sea.plot_spectrum(ax=axes[0, 0])
    axes[0, 1].plot(run.time, run.roll, linewidth=1)
    axes[0, 1].set(xlabel="Time (s)", ylabel="Roll (°)")
    frequency, heave, roll = response(run)
    for ax, gain, label in zip(axes[1], (heave, roll), ("Heave (m/m)", "Roll (°/m)"), strict=True):
        ax.plot(frequency, gain, marker=".")
        ax.set(xlabel="Frequency (Hz)", ylabel=label, ylim=(0, 1.2 * gain.max()))
    figure.savefig(plot)
    plt.close(figure)

    if clip:
        run.render_to(clip, time=60, duration=8, size=(640, 360))
    return frequency, heave, roll


if __name__ == "__main__":
    main(*sys.argv[1:] or ["response.png"])
