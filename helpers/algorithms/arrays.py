"""Turn what the user passed into arrays and counts, or say what is wrong with it."""

from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from helpers.algorithms import limits

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Columns = tuple[Any, ...] | None

LARGEST_VALUE = 1e100  # sums of squares of larger numbers could overflow
BLOCK_VALUES = 2**16  # about what the processor's cache holds


def blocks(rows: int, width: int, values: int = BLOCK_VALUES) -> list[slice]:
    """Slices that cover `rows` rows, each with about `values` numbers when a row has `width`."""
    step = max(1, values // width)
    return [slice(first, first + step) for first in range(0, rows, step)]


def centered_blocks(
    X: Floats, center: Floats, values: int = BLOCK_VALUES
) -> Iterator[tuple[slice, Floats]]:
    """X − center, a block of rows at a time. Each block overwrites the one before."""
    m, n = X.shape
    block = np.empty((min(m, max(1, values // n)), n))
    # NumPy is slow to repeat a short row, so that is done just once.
    centers = np.tile(center, (len(block) if n < 100 else 1, 1))
    for rows in blocks(m, n, values):
        size = len(X[rows])
        yield rows, np.subtract(X[rows], centers[:size], out=block[:size])


def pick[T: np.generic](values: NDArray[T], places: Ints, axis: int = 0) -> NDArray[T]:
    """values[places] along one axis, for places that exist: "wrap" skips a slow check of that."""
    return values.take(places, axis, mode="wrap")


def spaced_rows(X: Floats) -> Floats:
    """About a hundred evenly spaced rows: enough to tell what is typical."""
    return X[:: 1 + len(X) // 101]


def middle_values(X: Floats) -> Floats:
    """Each column's median; the higher of the two middle values, if there are two."""
    return np.array(np.sort(X, axis=0)[len(X) // 2])


def as_matrix(X: Any, name: str = "X", gaps: bool = False) -> Floats:
    """X as an m×n array of finite floats. A flat list is m examples of one feature.

    With `gaps`, NaN, None and pandas's NA are let through, as NaN.
    """
    table_shape(X, name)
    table = np.ma.filled(X.astype(float), np.nan) if np.ma.isMaskedArray(X) else _as_array(X, name)
    if table.dtype.kind not in "biuf":
        # As objects, the numbers in a list that also holds text stay numbers.
        table = _as_numbers(table if table.dtype.kind in "Mm" else np.array(X, object), name, gaps)
    matrix = np.ascontiguousarray(table.reshape(len(table), -1), dtype=np.float64)
    _require_finite(matrix, name, gaps)
    return matrix


def table_shape(X: Any, name: str = "X") -> tuple[int, int]:
    """(m, n), found without copying X, so that a job that is too large is refused at once."""
    if isinstance(X, list | tuple | range):
        shape = (len(X), *_as_array(X[:1], name).shape[1:])
    else:
        shape = X.shape if hasattr(X, "shape") else np.shape(X)
    if len(shape) not in (1, 2):
        reshape = f"of shape {shape}. Try {name}.reshape(len({name}), -1)"
        it = reshape if shape else f"a single {type(X).__name__}"
        raise ValueError(f"{name} must be a table with one row per example, but it is {it}.")
    m, n = (*shape, 1)[:2]
    if not m * n:
        raise ValueError(f"{name} has no {'columns' if m else 'rows'}.")
    limits.require_at_most(limits.MAX_VALUES, m * n, "values", limits.BIG_TABLE)
    return m, n


def as_rows(X: Any, n: int, name: str = "X", columns: Columns = None) -> Floats:
    """Like `as_matrix`, for rows that must have n values. A flat list of n values is one row.

    If X has names for its values, they are matched to `columns`, those of the training set.
    """
    X = np.array([X]) if isinstance(X, Real) else X
    table_shape(X, name)
    matrix = as_matrix(_in_order(X, columns, name), name)
    if len(matrix) == n and np.ndim(X) == 1:
        return matrix.T
    if matrix.shape[1] != n:
        raise ValueError(
            f"Each row of {name} must have {n} values, but its shape is {np.shape(X)}."
        )
    return matrix


def column_names(X: Any) -> Columns:
    """A DataFrame's names for its columns. Other tables have none."""
    names = getattr(X, "columns", None)
    return tuple(names) if np.iterable(names) else None


def sorted_rows(X: Floats) -> Floats:
    """X in an order of its own, so that what is drawn from it does not depend on the file's."""
    X = X[np.lexsort(X.T[3::-1])]  # four columns settle most rows; the rest need them all
    tie = ~(abs(np.diff(X[:, :4], axis=0)) > 0).any(axis=1)
    (tied,) = (np.append(tie, False) | np.append(False, tie)).nonzero()
    X[tied] = X[tied[np.lexsort(X[tied].T[::-1])]]
    return X


def first_distinct(X: Floats, order: Ints, K: int) -> Floats:
    """The first K different rows met when X is read in this order, or as many as there are."""
    seen: dict[bytes, None] = {}
    done = 0
    while len(seen) < K and done < len(order):
        rows = X[order[done : done + K + min(done, 1000)]] + 0.0  # adding zero turns −0 into 0
        seen.update(dict.fromkeys(rows.view(f"V{rows[0].nbytes}").ravel().tolist()))
        done += len(rows)
    return np.frombuffer(b"".join(seen)).reshape(len(seen), -1)[:K].copy()


def as_count(value: Any, name: str, least: int = 1) -> int:
    """`value` as an int, if it is a whole number that is large enough."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and float(value).is_integer() and value >= least):
        shown = value if is_number else repr(value)
        raise ValueError(f"{name} must be a whole number, {least} or more, but it is {shown}.")
    return int(value)


def random_generator(seed: int) -> np.random.Generator:
    return np.random.default_rng(as_count(seed, "seed", least=0))


def _in_order(X: Any, columns: Columns, name: str) -> Any:
    if columns is None:
        return X
    is_row = len(columns) > 1 and np.ndim(X) == 1 and hasattr(X, "keys")  # as df.iloc[0] is
    given = tuple(X.keys()) if is_row else column_names(X)
    if given is None or given == columns:
        return X
    if len(given) == len(columns) == len(set(given) & set(columns)):
        return X.loc[list(columns)] if is_row else X[list(columns)]
    if tuple(range(len(given))) in (given, columns):  # pandas numbers the columns that have no name
        return X
    raise ValueError(
        f"{name} has the columns {list(given)}, but the fit is of {list(columns)}. "
        "Pass those columns, or a plain array in their order."
    )


def _as_array(X: Any, name: str) -> NDArray[Any]:
    try:
        return np.asarray(X)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in X]
        for row, length in enumerate(lengths):
            if length != lengths[0]:
                raise ValueError(
                    f"The rows of {name} differ in length: row 0 has {lengths[0]} values "
                    f"and row {row} has {length}."
                ) from None
        raise ValueError(f"{name} must be a table with a single number in each cell.") from None


def _as_numbers(cells: NDArray[Any], name: str, gaps: bool) -> NDArray[Any]:
    cells = cells.reshape(len(cells), -1)
    for (row, column), cell in np.ndenumerate(cells):
        if isinstance(cell, Real | np.bool_):
            continue
        if not (gaps and repr(cell) in ("None", "<NA>")):
            what = f"text ({str(cell)[:40]!r})" if isinstance(cell, str) else f"{cell!r:.40}"
            raise ValueError(
                f"{name} has {what} in row {row}, column {column} (counting from 0), where a "
                "number is needed. Leave that row or column out, or turn it into numbers."
            )
        cells[row, column] = np.nan
    return cells


def _require_finite(matrix: Floats, name: str, gaps: bool) -> None:
    with np.errstate(all="ignore"):
        if np.vdot(matrix, matrix) < LARGEST_VALUE**2:  # one quick pass clears nearly all data
            return
    bad = abs(matrix) > LARGEST_VALUE if gaps else ~(abs(matrix) <= LARGEST_VALUE)
    if bad.any():
        row, column = np.unravel_index(bad.argmax(), bad.shape)
        value = matrix[row, column]
        what = "infinity" if np.isinf(value) else f"a number too large to work with ({value:g})"
        remedy = "use fill_gaps" if np.isnan(value) and name == "X" else "correct the value"
        raise ValueError(
            f"{name} has {'a missing value (NaN)' if np.isnan(value) else what} in row {row}, "
            f"column {column} (counting from 0). Leave that row out, or {remedy}."
        )
