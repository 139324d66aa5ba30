"""Two ways to store a photo in fewer bytes. Each can paint just the pixels that are on show."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from helpers.algorithms import Bytes, Ints, pca, quantize, repaint
from helpers.algorithms.arrays import blocks
from helpers.data.progress import progress

SIDE = 8
PATCH_VALUES = SIDE * SIDE * 3
COLORS = (2, 4, 8, 16, 32, 64)
COMPONENTS = (1, 2, 3, 4, 6, 8, 16, 24, 32)
SAMPLE_PATCHES = 5_000
SAMPLE_PIXELS = 10_000


class PhotoStudy:
    """The palettes and the principal directions come from samples of the whole photo."""

    def __init__(self, name: str, image: Bytes, palettes: Iterable[Bytes] = ()) -> None:
        self.name, self.image = name, image
        self.height, self.width = image.shape[:2]
        self._palettes = {len(palette): palette for palette in palettes}

        padded = np.pad(image, ((0, -self.height % SIDE), (0, -self.width % SIDE), (0, 0)), "edge")
        self._across = padded.shape[1] // SIDE
        grid = padded.reshape(-1, SIDE, self._across, SIDE, 3).swapaxes(1, 2)
        patches = grid.reshape(-1, PATCH_VALUES)
        model = pca(patches[np.random.default_rng(0).permutation(len(patches))[:SAMPLE_PATCHES]])
        self._mean = model.mean.astype(np.float32)
        U = model.U_reduce[:, : COMPONENTS[-1]].astype(np.float32)
        parts = blocks(*patches.shape, 2**20)
        Z = np.concatenate([(patches[rows] - self._mean) @ U for rows in parts])
        # Each z is rounded to one byte; the size of its steps is folded into its direction.
        steps = np.maximum(np.abs(Z).max(axis=0), 1e-6) / 127
        self._codes = np.rint(Z / steps).astype(np.int8)
        self._directions = U * steps

    def palette(self, K: int) -> Bytes:
        if K not in self._palettes:
            pixels = self.image.reshape(-1, 3)
            count = min(len(pixels), SAMPLE_PIXELS)
            drawn = np.random.default_rng(0).choice(len(pixels), count, replace=False)
            palette = quantize(pixels[drawn][None], K).palette
            if len(palette) < K:  # few colors, as in a logo, where the sample may miss a rare one
                palette = quantize(self.image, K).palette
            self._palettes[K] = palette
        return self._palettes[K]

    def original(self, rows: Ints, columns: Ints) -> Bytes:
        return self.image.take(rows, axis=0).take(columns, axis=1)

    def in_colors(self, K: int, rows: Ints, columns: Ints) -> Bytes:
        """The pixels in these rows and columns, each in the nearest of K colors."""
        pixels, palette = self.original(rows, columns), self.palette(K)
        return repaint(pixels, palette)

    def from_patches(self, k: int, rows: Ints, columns: Ints) -> Bytes:
        """The pixels in these evenly spaced rows and columns, each patch rebuilt from k numbers."""
        pixels = np.empty((3, len(rows), len(columns)), np.uint8)  # one plane for each color
        codes = self._codes.reshape(-1, self._across, self._codes.shape[1])[..., :k]
        directions = self._directions.reshape(SIDE, SIDE, 3, -1)[..., :k]
        mean = self._mean.reshape(SIDE, SIDE, 3)
        # Every eighth pixel has the same place within its patch, and so the same small matrix.
        for down, i in enumerate(rows[:SIDE] % SIDE):
            strip = codes[rows[down::SIDE] // SIDE].astype(np.float32)
            for across, j in enumerate(columns[:SIDE] % SIDE):
                z = strip.take(columns[across::SIDE] // SIDE, axis=1)
                colors = directions[i, j] @ z.reshape(-1, z.shape[2]).T + mean[i, j, :, None]
                colors = np.rint(colors).clip(0, 255).reshape(3, *z.shape[:2])
                pixels[:, down::SIDE, across::SIDE] = colors
        return np.dstack([*pixels])

    def bytes_in_colors(self, K: int) -> int:
        """A color number for each pixel, in as few bits as hold it, and the palette."""
        colors = len(self.palette(K))
        return math.ceil(self.height * self.width * (colors - 1).bit_length() / 8) + 3 * colors

    def bytes_in_patches(self, k: int) -> int:
        """One byte for each z, and four for each number in U_reduce and in the mean."""
        return self._codes[:, :k].nbytes + self._directions[:, :k].nbytes + self._mean.nbytes

    def whole(self, paint: Callable[[int, Ints, Ints], Bytes], amount: int) -> Bytes:
        """Every pixel, by `in_colors` or by `from_patches`."""
        rows, columns = np.arange(self.height), np.arange(self.width)
        strips = progress(blocks(self.height, self.width, 2**19), "Painting")
        return np.concatenate([paint(amount, rows[strip], columns) for strip in strips])
