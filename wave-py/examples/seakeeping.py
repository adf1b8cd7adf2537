"""Plots a barge's response to regular waves over that of Capytaine, a boundary element solver."""

import csv
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import trochoid

DATA = Path(__file__).parents[2] / "wave-core/tests/float/data/seakeeping"
HEADINGS = {"head": 180, "beam": 90}
CURVES = ("head", "heave"), ("head", "pitch"), ("beam", "heave"), ("beam", "roll")


def rows(file: str, name: str) -> list[dict[str, str]]:
    lines = (DATA / file).read_text().splitlines()
    return [row for row in csv.DictReader(lines) if row["name"] == name]


def main(picture: str | Path = "seakeeping.png", name: str = "barge") -> list[float]:
    """Returns the median ratio of our amplitudes to Capytaine's, for each curve."""
    (body,) = rows("bodies.csv", name)
    mass, radii = float(body["mass"]), [float(body[f"k_{it}"]) for it in ("roll", "yaw", "pitch")]
    hull = trochoid.Hull.load(
        DATA / f"{name}.obj",
        mass=mass,
        centre_of_mass=(0, float(body["com_y"]), 0),
        inertia=mass * np.square(radii),
    )
    periods = np.linspace(3.5, 14, 43)
    response = hull.response(periods, list(HEADINGS.values()))

    figure, plots = plt.subplots(2, 4, figsize=(13, 5), sharex=True, layout="constrained")
    ratios = []
    for (above, below), (sea, motion) in zip(plots.T, CURVES, strict=True):
        ours, column = getattr(response, motion), list(HEADINGS).index(sea)
        known = [row for row in rows("responses.csv", name) if row["sea"] == sea]
        at, theirs = np.array([[row["period"], row[motion]] for row in known], float).T
        above.semilogy(periods, ours.amplitude[:, column], label="Trochoid")
        above.plot(at, theirs, "o", label="Capytaine")
        above.set(title=f"{motion.capitalize()}, {sea} sea")
        above.set(ylabel="m/m" if motion == "heave" else "°/m")
        below.plot(periods, ours.phase[:, column], ".")
        below.set(xlabel="Period (s)", ylabel="Phase (°)", ylim=(-190, 190))
        ratios.append(float(np.median(np.interp(at, periods, ours.amplitude[:, column]) / theirs)))
    plots[0, 0].legend()
    figure.savefig(picture)
    plt.close(figure)
    return ratios


if __name__ == "__main__":
    main()
