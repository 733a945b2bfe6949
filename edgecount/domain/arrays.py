"""The kinds of array."""

import numpy as np
from numpy.typing import NDArray

Grey = NDArray[np.uint8]  # [y, x]

Floats = NDArray[np.float32]
Array = NDArray[np.float64]

Indices = NDArray[np.int64]
Mask = NDArray[np.bool_]
