"""Writes a model folder."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from edgecount import model
from edgecount.domain.models import CrfWeights
from edgecount.model import Model
from edgecount.training.export import export_network
from edgecount.training.methods import Network
from edgecount.training.pictures import render_tiles
from edgecount.vision.crop import Pyramid, normalise

_REFERENCE_CROPS = 16


class ModelParts(NamedTuple):
    """All of a model but its network's weights and its CRF."""

    name: str
    method: str
    top: int
    cascade_xml: str
    line_weights: Sequence[float]


def write_model(
    folder: Path,
    parts: ModelParts,
    network: Network,
    crf: CrfWeights,
    training: Mapping[str, object],
) -> Model:
    """`training` goes into the manifest, for people to read."""
    folder.mkdir(parents=True, exist_ok=True)
    export_network(network, folder)
    (folder / model.CASCADE).write_text(parts.cascade_xml)
    np.save(folder / model.REFERENCE_CROPS, _reference_crops(network.input_px))
    stages = model.stages_up_to(parts.top)
    manifest = {
        "format": model.FORMAT,
        "name": parts.name,
        "method": parts.method,
        "stages": stages,
        "outputs": model.usual_outputs(stages),
        "input_px": network.input_px,
        "training": training,
        "line_weights": parts.line_weights,
        "crf": asdict(crf),
    }
    (folder / model.MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
    return model.load_model(folder)


def _reference_crops(input_px: int) -> np.typing.NDArray[np.float16]:
    """Rendered, so that a model that is handed on holds no patient's picture."""
    crops = [
        normalise(Pyramid(picture.image).cut(picture.circle, input_px))[None]
        for picture in render_tiles(_REFERENCE_CROPS * 2, seed=0)
        if picture.circle
    ]
    return np.array(crops[:_REFERENCE_CROPS], np.float16)
