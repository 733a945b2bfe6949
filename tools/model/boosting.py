"""Gentle AdaBoost over Haar features, written out as an OpenCV cascade.

OpenCV 4 runs cascades but no longer ships the program that trained them.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from edgecount.domain.arrays import Floats
from edgecount.vision.locate.cascade import WINDOW_PX

Rectangle = tuple[int, int, int, int, int]  # left, top, width, height, weight
Feature = tuple[Rectangle, ...]
Windows = NDArray[np.uint8]  # [window, y, x]

_FEATURES_PER_STAGE = 1500
_CUTS = np.linspace(0.1, 0.9, 7)


@dataclass(frozen=True)
class Stump:
    feature: Feature
    threshold: float
    below: float
    above: float


@dataclass(frozen=True)
class CascadeStage:
    stumps: list[Stump]
    threshold: float

    def passes(self, windows: Windows) -> NDArray[np.bool_]:
        values = haar_values(windows, [stump.feature for stump in self.stumps])
        votes = [
            np.where(value < stump.threshold, stump.below, stump.above)
            for value, stump in zip(values, self.stumps, strict=True)
        ]
        return np.asarray(np.sum(votes, axis=0) >= self.threshold)


PASS_ALL = CascadeStage([Stump(((0, 0, 2, 1, -1), (1, 0, 1, 1, 2)), 0, 1, 1)], 0)


def fit_stage(
    embryos: Windows, others: Windows, stumps: int, recall: float, rng: np.random.Generator
) -> CascadeStage:
    """A stage of `stumps` stumps that passes the share `recall` of the embryos."""
    pool = all_features()
    features = [pool[index] for index in rng.choice(len(pool), _FEATURES_PER_STAGE, replace=False)]
    values = haar_values(np.vstack([embryos, others]), features)
    cuts = np.quantile(values[:, ::8], _CUTS, axis=1).T.astype(np.float32)
    is_below = (values[:, None] < cuts[..., None]).reshape(cuts.size, -1).astype(np.float32)
    sign = np.repeat([1.0, -1.0], [len(embryos), len(others)])
    prior = np.where(sign > 0, 1 / len(embryos), 1 / len(others))
    score, chosen = np.zeros(len(sign)), []
    for _ in range(stumps):
        weight = prior * np.exp(np.minimum(-sign * score, 3))  # the cap limits a wrong label's pull
        weight = (weight / weight.sum()).astype(np.float32)
        signed = weight * sign.astype(np.float32)
        weight_below, signed_below = is_below @ weight, is_below @ signed
        signed_above = signed.sum() - signed_below
        below, above = signed_below / (weight_below + 1e-4), signed_above / (1.0001 - weight_below)
        best = int(np.argmax(below * signed_below + above * signed_above))
        score += np.where(is_below[best], below[best], above[best])
        feature = features[best // len(_CUTS)]
        chosen.append(Stump(feature, *map(float, (cuts.flat[best], below[best], above[best]))))
    return CascadeStage(chosen, float(np.quantile(score[sign > 0], 1 - recall)) - 1e-4)


def cascade_xml(stages: list[CascadeStage]) -> str:
    features: list[str] = []
    stage_lines = []
    for stage in stages:
        stage_lines.append(f"<_><stageThreshold>{stage.threshold:.6e}</stageThreshold>")
        stage_lines.append("<weakClassifiers>")
        for stump in stage.stumps:
            stage_lines.append(
                f"<_><internalNodes>0 -1 {len(features)} {stump.threshold:.6e}</internalNodes>"
                f"<leafValues>{stump.below:.6e} {stump.above:.6e}</leafValues></_>"
            )
            rectangles = "".join("<_>{} {} {} {} {}.</_>".format(*each) for each in stump.feature)
            features.append(f"<_><rects>{rectangles}</rects></_>")
        stage_lines.append("</weakClassifiers></_>")
    lines = [
        '<?xml version="1.0"?>',
        "<opencv_storage><cascade>",
        "<stageType>BOOST</stageType><featureType>HAAR</featureType>",
        f"<height>{WINDOW_PX}</height><width>{WINDOW_PX}</width>",
        "<featureParams><maxCatCount>0</maxCatCount></featureParams>",
        *["<stages>", *stage_lines, "</stages>", "<features>", *features, "</features>"],
        "</cascade></opencv_storage>\n",
    ]
    return "\n".join(lines)


def haar_values(windows: Windows, features: list[Feature]) -> Floats:
    """[feature, window], scaled as OpenCV does: by the area and spread of the window's inside."""
    masks = np.zeros((len(features), WINDOW_PX, WINDOW_PX), np.float32)
    for mask, feature in zip(masks, features, strict=True):
        for left, top, width, height, weight in feature:
            mask[top : top + height, left : left + width] += weight
    pixels = windows.astype(np.float32)
    spread = np.maximum(pixels[:, 1:-1, 1:-1].std(axis=(1, 2)), 1) * (WINDOW_PX - 2) ** 2
    sums = masks.reshape(len(masks), -1) @ pixels.reshape(len(pixels), WINDOW_PX**2).T
    return np.asarray(sums / spread, np.float32)


@cache
def all_features() -> list[Feature]:
    """Edges, lines and centre-surrounds: a grid of equal boxes, of which one is set against all."""
    return [
        (
            (left, top, across * width, down * height, -1),
            (left + (across > 1) * width, top + (down > 1) * height, width, height, across * down),
        )
        for across, down in ((2, 1), (1, 2), (3, 1), (1, 3), (3, 3))
        for width in range(1, WINDOW_PX // across + 1)
        for height in range(1, WINDOW_PX // down + 1)
        if width * height >= 6
        for left in range(WINDOW_PX - across * width + 1)
        for top in range(WINDOW_PX - down * height + 1)
    ]
