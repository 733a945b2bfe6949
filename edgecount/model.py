"""A model folder: what training hands to the appliance. It holds data only, never pickles."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import resources
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from edgecount.domain.events import PRONUCLEAR, STAGES, number_of, timed_by
from edgecount.domain.pictures import FRAGMENTATION
from edgecount.domain.timelines import CrfWeights
from edgecount.errors import ModelError

FORMAT = 2
MANIFEST = "manifest.json"
NETWORK = "network.onnx"
NETWORK_FP16 = "network-fp16.onnx"
CASCADE = "cascade.xml"
REFERENCE_CROPS = "reference-crops.npy"
FILES = (MANIFEST, NETWORK, NETWORK_FP16, CASCADE, REFERENCE_CROPS)

INPUT_NAME = "crops"  # float32 [batch, 1, input_px, input_px]
OUTPUT_NAME = "answers"  # float32 [batch, answer_width]
CIRCLE_OUTPUTS = 3
# A network may have these too: logits for "a pronucleus shows", each grade and "it is hatching".
SIGN_OUTPUTS = {"pronuclei": 1, "fragmentation": len(FRAGMENTATION), "hatching": 1}
OWN_METHOD = "edgecount"


@dataclass(frozen=True)
class Model:
    folder: Path
    digest: str
    name: str
    stages: tuple[str, ...]
    outputs: dict[str, slice]  # where each lies in an answer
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
        return int(max(place.stop for place in self.outputs.values()))

    @property
    def sees_pronuclei(self) -> bool:
        return "pronuclei" in self.outputs

    @property
    def events(self) -> list[str]:
        """Those that it times."""
        return [*PRONUCLEAR * self.sees_pronuclei, *timed_by(self.stages)]

    def reference_crops(self) -> NDArray[np.float32]:
        """Rendered network inputs, [crop, 1, y, x], for comparing one back end with another."""
        crops: NDArray[np.float32] = np.load(self.folder / REFERENCE_CROPS).astype(np.float32)
        return crops


def usual_outputs(stages: Sequence[str]) -> dict[str, int]:
    """The width of each, in order: a logit for each stage, one for "no embryo", and the circle's
    error. Every network has these, and it may have others."""
    return {"stage": len(stages), "no-embryo": 1, "circle": CIRCLE_OUTPUTS}


def load_model(folder: Path | None = None) -> Model:
    """Reads a model folder, or the shipped model."""
    folder = folder or Path(str(resources.files("edgecount.engines")))
    remedy = "Give --model a whole model folder, or leave it out to use the shipped model."
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] == 1:
            manifest["stages"] = manifest["classes"]
            manifest["outputs"] = usual_outputs(manifest["stages"])
        elif manifest["format"] != FORMAT:
            raise ModelError(
                f"The model in {folder} has format {manifest['format']}, and this release reads "
                f"formats 1 to {FORMAT}. Upgrade edgecount."
            )
        stages = tuple(manifest["stages"])
        if list(map(number_of, stages)) != list(range(1, len(stages) + 1)):
            raise ValueError(f"its stages must be the first few of {' '.join(STAGES)}")
        digest = hashlib.sha256()
        for name in FILES:
            digest.update((folder / name).read_bytes())
        return Model(
            folder=folder,
            digest=digest.hexdigest(),
            name=manifest["name"],
            stages=stages,
            outputs=_places(dict(manifest["outputs"]), stages),
            input_px=manifest["input_px"],
            line_weights=tuple(manifest["line_weights"]),
            crf=CrfWeights(**manifest["crf"]),
            method=manifest.get("method", OWN_METHOD),
        )
    except OSError as error:
        raise ModelError(f"Cannot read {error.filename}: {error.strerror}. {remedy}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"{folder / MANIFEST} is damaged ({error!r}). {remedy}") from error


def _places(widths: dict[str, int], stages: Sequence[str]) -> dict[str, slice]:
    if not (needed := usual_outputs(stages)).items() <= widths.items():
        raise ValueError(f"its outputs must include {needed}")
    if any(widths.get(name, width) != width for name, width in SIGN_OUTPUTS.items()):
        raise ValueError(f"these outputs must have these widths: {SIGN_OUTPUTS}")
    bounds = pairwise(accumulate(widths.values(), initial=0))
    return {name: slice(*each) for name, each in zip(widths, bounds, strict=True)}
