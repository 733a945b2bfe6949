"""A model folder: what training hands to the appliance. It holds data only, never pickles."""

import hashlib
import json
from dataclasses import dataclass
from importlib import resources
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from edgecount.domain.models import CrfWeights
from edgecount.errors import ModelError

FORMAT = 1
MANIFEST = "manifest.json"
NETWORK = "network.onnx"
NETWORK_FP16 = "network-fp16.onnx"
CASCADE = "cascade.xml"
REFERENCE_CROPS = "reference-crops.npy"

INPUT_NAME = "crops"  # float32 [batch, 1, input_px, input_px]
OUTPUT_NAME = "answers"  # float32 [batch, answer_width]
CIRCLE_OUTPUTS = 3
OWN_METHOD = "edgecount"


@dataclass(frozen=True)
class Model:
    """An answer is a logit per class, a logit for "no embryo", then the circle's error."""

    folder: Path
    digest: str
    name: str
    classes: tuple[str, ...]
    input_px: int
    line_weights: tuple[float, ...]
    crf: CrfWeights
    method: str = OWN_METHOD  # which network it has; only training needs to know

    @property
    def id(self) -> str:
        """What the log calls this model. It changes with any of the model's files."""
        return f"{self.name}-{self.digest[:8]}"

    @property
    def answer_width(self) -> int:
        return len(self.classes) + 1 + CIRCLE_OUTPUTS

    def reference_crops(self) -> NDArray[np.float32]:
        """Rendered network inputs, [crop, 1, y, x], for comparing one back end with another."""
        crops: NDArray[np.float32] = np.load(self.folder / REFERENCE_CROPS).astype(np.float32)
        return crops


def class_names(top: int) -> tuple[str, ...]:
    """The last class holds `top` cells or more."""
    return (*map(str, range(1, top)), f"{top}+")


def load_model(folder: Path | None = None) -> Model:
    """Reads a model folder, or the shipped model."""
    folder = folder or Path(str(resources.files("edgecount.engines")))
    remedy = "Give --model a whole model folder, or leave it out to use the shipped model."
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise ModelError(
                f"The model in {folder} has format {manifest['format']}, and this release reads "
                f"format {FORMAT}. Upgrade edgecount."
            )
        digest = hashlib.sha256()
        for name in (MANIFEST, NETWORK, NETWORK_FP16, CASCADE, REFERENCE_CROPS):
            digest.update((folder / name).read_bytes())
        return Model(
            folder=folder,
            digest=digest.hexdigest(),
            name=manifest["name"],
            classes=tuple(manifest["classes"]),
            input_px=manifest["input_px"],
            line_weights=tuple(manifest["line_weights"]),
            crf=CrfWeights(**manifest["crf"]),
            method=manifest.get("method", OWN_METHOD),
        )
    except OSError as error:
        raise ModelError(f"Cannot read {error.filename}: {error.strerror}. {remedy}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{folder / MANIFEST} is damaged ({error!r}). {remedy}") from error
