"""How much each picture differs from the one before."""

from collections.abc import Sequence

import numpy as np

from edgecount.domain.arrays import Array, Floats, Grey
from edgecount.domain.pictures import SKETCH_PX

_FROM_MIDDLE = np.hypot(*(np.indices((SKETCH_PX, SKETCH_PX)) - (SKETCH_PX - 1) / 2))
_DISC = np.flatnonzero(SKETCH_PX / 2 - 1 > _FROM_MIDDLE)
_BLOCK = 400  # sketches that fit in the cache
_SHIFTS = [down * SKETCH_PX + right for down in (-1, 0, 1) for right in (-1, 0, 1)]


def changes(sketches: Sequence[bytes]) -> Array:
    """For each sketch but the first, 1 less its best correlation with the one before."""
    pixels = np.frombuffer(b"".join(sketches), np.uint8).reshape(len(sketches), -1)
    starts = range(0, max(len(pixels) - 1, 1), _BLOCK)
    return np.concatenate([_changes(pixels[start : start + _BLOCK + 1]) for start in starts])


def _changes(pixels: Grey) -> Array:
    later = _standardised(pixels[1:, _DISC])
    fits = [np.einsum("ij,ij->i", later, _standardised(pixels[:-1, _DISC + s])) for s in _SHIFTS]
    return np.asarray(np.maximum(1 - np.max(fits, axis=0), 0), float)


def _standardised(pixels: Grey) -> Floats:
    centred = pixels.astype(np.float32)
    centred -= centred.mean(1, keepdims=True)
    centred /= np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None] + 1e-3
    return centred
