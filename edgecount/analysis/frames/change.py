"""How much each picture differs from the one before."""

from collections.abc import Sequence

import numpy as np

from edgecount.domain.arrays import Array, Floats, Grey
from edgecount.domain.pictures import SKETCH_PX, SKETCH_RADII

_FROM_MIDDLE = np.hypot(*(np.indices((SKETCH_PX, SKETCH_PX)) - (SKETCH_PX - 1) / 2))
_DISC = np.flatnonzero(SKETCH_PX / 2 - 1 > _FROM_MIDDLE)
_PLACES = np.arange(SKETCH_PX, dtype=np.float32)
_BLOCK = 400  # sketches that fit in the cache
_SHIFTS = [down * SKETCH_PX + right for down in (-1, 0, 1) for right in (-1, 0, 1)]


def changes(sketches: Sequence[bytes]) -> Array:
    """For each sketch but the first, 1 less its best correlation with the one before."""
    pixels = np.frombuffer(b"".join(sketches), np.uint8).reshape(len(sketches), -1)
    starts = range(0, max(len(pixels) - 1, 1), _BLOCK)
    return np.concatenate([_changes(pixels[start : start + _BLOCK + 1]) for start in starts])


def movements(sketches: Sequence[bytes], circles: Array, changed: Array) -> Array:
    """The changes, less what comes of an error in a circle, or of one odd picture."""
    pixels = np.frombuffer(b"".join(sketches), np.uint8).reshape(-1, SKETCH_PX, SKETCH_PX)
    least = np.minimum(changed, _changes_in_place(pixels, circles, 1))
    # A change that lasts also shows between the frames on each side of either picture.
    across = np.pad(_changes_in_place(pixels, circles, 2), 1, constant_values=np.inf)
    return np.asarray(np.minimum(least, np.minimum(across[:-1], across[1:])[: len(least)]))


def _changes_in_place(pixels: Grey, circles: Array, apart: int) -> Array:
    """Between the same pixels of pictures that are so many frames apart."""
    earlier, later, middle = circles[:-apart], circles[apart:], (SKETCH_PX - 1) / 2
    # Where each column, and each row, of the later sketch lies in the earlier.
    scales = (later[:, 2] / earlier[:, 2])[:, None, None]
    shifts = (later - earlier)[:, :2] / earlier[:, 2:] * SKETCH_PX / (2 * SKETCH_RADII)
    places = (_PLACES - middle) * scales + middle + shifts[..., None]
    places = places.clip(0, SKETCH_PX - 1).astype(np.float32)
    weights = np.maximum(1 - np.abs(places[..., None] - _PLACES), 0)
    moved = weights[:, 1] @ pixels[:-apart].astype(np.float32) @ weights[:, 0].swapaxes(1, 2)
    both = (_standardised(x.reshape(-1, SKETCH_PX**2)[:, _DISC]) for x in (moved, pixels[apart:]))
    return np.asarray(np.maximum(1 - np.einsum("ij,ij->i", *both), 0), float)


def _changes(pixels: Grey) -> Array:
    later = _standardised(pixels[1:, _DISC])
    fits = [np.einsum("ij,ij->i", later, _standardised(pixels[:-1, _DISC + s])) for s in _SHIFTS]
    return np.asarray(np.maximum(1 - np.max(fits, axis=0), 0), float)


def _standardised(pixels: Grey | Floats) -> Floats:
    centred = pixels.astype(np.float32)
    centred -= centred.mean(1, keepdims=True)
    centred /= np.sqrt(np.einsum("ij,ij->i", centred, centred))[:, None] + 1e-3
    return centred
