"""A figure that a notebook shows once. Importing this imports matplotlib."""

from matplotlib import pyplot
from matplotlib.figure import Figure


class ShownOnce(Figure):
    """A notebook shows a cell's value, and then every open figure. So being shown closes it."""

    def _repr_html_(self) -> None:
        if "inline" in pyplot.get_backend():
            pyplot.close(self)
