"""The kinds of setting that an explorer can have. view/controls.js builds each in the page."""

import math
import numbers
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np

from helpers.algorithms.arrays import as_matrix, column_names, table_shape
from helpers.data import Dataset
from helpers.widget import Json

YOUR_DATA = "your data"
MOST_POINTS = 5000
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True)
class Control(ABC):
    """Values must be hashable. A change to a setting in `reset_by` restores this one's default."""

    label: str
    _: KW_ONLY
    reset_by: tuple[str, ...] = ()

    @abstractmethod
    def describe(self) -> Json:
        """What the page needs to build the control."""

    @abstractmethod
    def samples(self) -> list[Any]:
        """The control's two ends and its middle, or all of its few values."""

    def adopt(self, value: Any) -> tuple["Control", Any]:
        """For a value given in code: a control that can show it, and the value as that holds it."""
        return self, value

    def allows(self, value: Any) -> bool:
        return getattr(value, "ndim", 0) == 0 and value in self.samples()

    def choices(self) -> str:
        return "one of " + ", ".join(map(repr, self.samples()))

    def nearest(self, value: Any) -> Any:
        """The allowed value that a drag to `value` stands for."""
        return value

    def likely_next(self, value: Any) -> list[Any]:
        """The values that are one key away, the likeliest first."""
        return [other for other in self.samples() if other != value]

    def to_page(self, value: Any) -> Any:
        return value

    def from_page(self, value: Any) -> Any:
        return value


@dataclass(frozen=True)
class Slider(Control):
    """Whole numbers, unless `step` is a float."""

    low: float
    high: float
    step: float = 1

    def describe(self) -> Json:
        ends = {"low": float(self.low), "high": float(self.high), "step": float(self.step)}
        return {
            "kind": "slider",
            **ends,
            "digits": len(f"{self.step:.10f}".rstrip("0").split(".")[1]),
        }

    def samples(self) -> list[Any]:
        return [self.nearest(value) for value in (self.low, (self.low + self.high) / 2, self.high)]

    def allows(self, value: Any) -> bool:
        kind = numbers.Integral if isinstance(self.step, int) else numbers.Real
        return isinstance(value, kind) and self.low <= float(value) <= self.high

    def choices(self) -> str:
        kind = "a whole number" if isinstance(self.step, int) else "a number"
        return f"{kind} from {self.low:g} to {self.high:g}"

    def nearest(self, value: Any) -> Any:
        notch = self.low + round((value - self.low) / self.step) * self.step
        return self.to_page(min(max(notch, self.low), self.high))

    def likely_next(self, value: Any) -> list[Any]:
        return [*map(self.nearest, (value + self.step, value - self.step, self.high, self.low))]

    def to_page(self, value: Any) -> Any:
        return int(value) if isinstance(self.step, int) else round(float(value), 10)

    def from_page(self, value: Any) -> Any:
        return self.to_page(value)


@dataclass(frozen=True)
class Choice(Control):
    """A menu or, for values that have an order, a slider."""

    options: Sequence[Any]
    slider: bool = False

    def describe(self) -> Json:
        return {"kind": "scale" if self.slider else "menu", "options": [*map(str, self.options)]}

    def samples(self) -> list[Any]:
        return list(self.options)

    def likely_next(self, value: Any) -> list[Any]:
        place, values = self.to_page(value), self.samples()
        ends = [values[-1], values[0]] if self.slider else []
        return values[place + 1 : place + 2] + values[:place][-1:] + ends

    def to_page(self, value: Any) -> Any:
        return self.samples().index(value)

    def from_page(self, value: Any) -> Any:
        return self.samples()[value]


@dataclass(frozen=True)
class Data(Choice):
    """A menu of named data sets. From code it also takes a table, which arrives as a Dataset."""

    least: int = 2  # different rows
    most: int = MOST_POINTS
    columns: tuple[int, int] = (2, 2)  # the fewest and the most

    def describe(self) -> Json:
        names = [name if isinstance(name, str) else YOUR_DATA for name in self.options]
        return {"kind": "menu", "options": names}

    def choices(self) -> str:
        names = ", ".join(repr(name) for name in self.options if isinstance(name, str))
        return f"one of {names}, or a table of numbers"

    def adopt(self, value: Any) -> tuple[Control, Any]:
        if isinstance(value, str) or any(value is option for option in self.options):
            return self, value
        table = getattr(value, "X", value) if hasattr(value, "features") else value
        m, n = table_shape(table, "data")
        for count, (least, most), noun, advice in (
            (n, self.columns, "columns", "Choose some, as in data=X[:, :{}]."),
            (m, (self.least, self.most), "rows", "Take a sample, as in data=X[:{}]."),
        ):
            if not least <= count <= most:
                span = f"{least:,}" if least == most else f"from {least:,} to {most:,}"
                advice = " " + advice.format(most) if count > most else ""
                raise ValueError(f"Here data needs {span} {noun}, but it has {count:,}.{advice}")
        X = as_matrix(table, "data").copy()
        if (different := len(np.unique(X, axis=0))) < self.least:
            raise ValueError(f"Here data needs {self.least} different rows, but has {different}.")
        names = getattr(value, "features", None) if table is not value else column_names(table)
        if not names or names == tuple(range(n)):
            names = [f"x{j + 1}".translate(_SUBSCRIPTS) for j in range(n)]
        own = Dataset(X, tuple(map(str, names)), name=YOUR_DATA)
        if isinstance(value, Dataset):
            own = replace(own, y=value.y, classes=value.classes)
        named = [name for name in self.options if isinstance(name, str)]
        return replace(self, options=[*named, own]), own


def data_set(data: str | Dataset, named: Mapping[str, Callable[[], Dataset]]) -> Dataset:
    """What a value of a Data control stands for, under the name that the menu shows."""
    return replace(named[data](), name=data) if isinstance(data, str) else data


@dataclass(frozen=True)
class Switch(Control):
    def describe(self) -> Json:
        return {"kind": "switch"}

    def samples(self) -> list[Any]:
        return [False, True]

    def to_page(self, value: Any) -> Any:
        return bool(value)


@dataclass(frozen=True)
class Points(Control):
    """Places in the plane, typed as (1, 2) (3, 4): the keyboard's way to do what a click does."""

    placeholder: str = "click the plot, or type (1, 2) (3, 4)"

    def describe(self) -> Json:
        return {"kind": "points", "placeholder": self.placeholder}

    def samples(self) -> list[Any]:
        return [(), ((0.0, 0.0),), tuple((float(i), float(-i)) for i in range(12))]

    def allows(self, value: Any) -> bool:
        try:
            return len(value) <= MOST_POINTS and all(abs(x) + abs(y) < 1e100 for x, y in value)
        except (TypeError, ValueError):
            return False

    def choices(self) -> str:
        return f"pairs of numbers, such as (1, 2) (3.5, -4), and {MOST_POINTS:,} at most"

    def nearest(self, value: Any) -> Any:
        """Without the digits that a plot cannot show, which made-up data is full of."""
        places = np.unique(np.reshape(value, (-1, 2)), axis=0)
        # That of the middle half, so that a far point does not blur the others.
        spread = np.ptp(np.percentile(places, [25, 75], axis=0), axis=0).max() if len(value) else 0
        if spread:
            digits = max(2, math.ceil(-math.log10(spread / 100)))
            value = np.round(value, digits) + 0.0  # no −0
        return self.from_page(self.to_page(value))

    def likely_next(self, value: Any) -> list[Any]:
        return []

    def to_page(self, value: Any) -> Any:
        return " ".join(f"({x:.10g}, {y:.10g})" for x, y in value)

    def from_page(self, value: Any) -> Any:
        words = re.findall(r"[^\s,;()\[\]]+", value.replace("−", "-"))
        try:
            values = [float(word) for word in words]
        except ValueError:
            values = [math.nan]
        places = tuple(zip(values[::2], values[1::2], strict=False))
        if len(values) % 2 or not self.allows(places):
            raise ValueError(f"{self.label} must be {self.choices()}.")
        return places
