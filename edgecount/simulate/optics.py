"""How a microscope shows one clear, round body. Shades are logarithms of brightness."""

from dataclasses import dataclass
from enum import Enum
from functools import cache

import cv2
import numpy as np

from edgecount.domain.arrays import Array, Floats
from edgecount.domain.pictures import Circle
from edgecount.simulate.outline import ANGLES, HARMONICS


class Contrast(Enum):
    BRIGHT_FIELD = "bright-field"
    HOFFMAN = "hoffman"
    DARK_FIELD = "dark-field"


@dataclass(frozen=True)
class Optics:
    contrast: Contrast
    line: float  # darkness of the membrane; negative where it glows
    line_width: float
    halo: float  # the bright fringe beside the membrane
    refraction: float  # the broad light and dark bands round a body that is out of focus
    absorption: float
    limb: float  # darkening towards the edge
    relief: float  # light from one side
    highlight: float  # how much stronger relief's bright side is than its dark side
    light_angle: float
    grain: float
    grain_size: float
    mottle: float
    transparency: float
    focus: float
    defocus: float  # blur for each unit of depth away from the focus

    @property
    def towards_light(self) -> Array:
        return np.array([np.cos(self.light_angle), np.sin(self.light_angle)])


def random_optics(rng: np.random.Generator, contrast: Contrast | None = None) -> Optics:
    contrast = contrast or list(Contrast)[rng.choice(3, p=[0.45, 0.48, 0.07])]
    uniform = rng.uniform
    if contrast is Contrast.BRIGHT_FIELD:
        line, halo, absorption = uniform(0.12, 0.55), uniform(0, 0.3), uniform(-0.03, 0.3)
        limb, relief, refraction = uniform(-0.05, 0.3), uniform(0, 0.04), uniform(-0.2, 0.75)
    elif contrast is Contrast.HOFFMAN:
        line, halo, absorption = uniform(0, 0.65), uniform(0, 0.2), uniform(-0.15, 0.25)
        limb, relief, refraction = uniform(-0.05, 0.35), uniform(0.06, 0.3), uniform(-0.4, 0.4)
    else:
        line, halo, absorption = uniform(-1.4, -0.6), 0.0, uniform(-0.7, -0.1)
        limb, relief, refraction = uniform(-0.5, 0), 0.0, 0.0
    return Optics(
        contrast=contrast,
        line=line,
        line_width=uniform(0.01, 0.024),
        halo=halo,
        refraction=max(refraction, 0),
        absorption=absorption,
        limb=limb,
        relief=relief,
        highlight=uniform(0.6, 1.7),
        light_angle=uniform(0, 2 * np.pi),
        grain=uniform(0.015, 0.09) + relief * uniform(0, 0.45),
        grain_size=uniform(0.007, 0.018),
        mottle=uniform(0, 0.05),
        transparency=uniform(0.3, 1),
        focus=rng.normal(0.03, 0.2),
        defocus=uniform(0.01, 0.075),
    )


@cache
def _noise(spiky: bool) -> Floats:
    white = np.random.default_rng(0).standard_normal((384, 384), dtype=np.float32)
    smooth = cv2.GaussianBlur(white**5 if spiky else white, (0, 0), 1.5)
    return np.asarray(smooth / smooth.std(), np.float32)


def texture(shape: tuple[int, ...], size_px: float, at: Array, spiky: bool = False) -> Floats:
    """Noise of unit spread with blobs of about `size_px`. The same `at` gives the same pattern."""
    step = 1.5 / size_px
    placing = np.array([[step, 0, at[0]], [0, step, at[1]]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    pattern = cv2.warpAffine(_noise(spiky), placing, shape[::-1], None, flags, cv2.BORDER_WRAP)
    return np.asarray(pattern, np.float32)


class Canvas:
    """A picture being drawn, back to front, in the units of the embryo at `circle`."""

    def __init__(self, shape: tuple[int, int], circle: Circle, optics: Optics) -> None:
        self.shade = np.zeros(shape, np.float32)
        self.optics = optics
        self.scale = circle.r
        self.x = ((np.arange(shape[1]) + 0.5 - circle.x) / circle.r).astype(np.float32)
        self.y = ((np.arange(shape[0]) + 0.5 - circle.y) / circle.r).astype(np.float32)

    def draw(
        self,
        centre: Array,
        outline: Array,
        traits: Array,
        edge: float = 1.0,
        fill: float = 1.0,
        cover: float = 1.0,
    ) -> None:
        """Adds a body. `edge` scales its membrane, `fill` its contents, `cover` what it hides."""
        optics = self.optics
        off_focus = float(centre[2] - optics.focus)
        blur = optics.defocus * abs(off_focus)
        radius = float(outline.mean())
        band = min(0.025 + 0.09 * abs(off_focus), 0.3 * radius)
        reach = outline.max() + max(3 * optics.line_width, 2 * band) + 2 * blur
        patch, x, y = self._around(centre, reach)
        if min(patch.shape) < 2:
            return
        distance, angle = cv2.cartToPolar(x + 0 * y, y + 0 * x)
        # A membrane is seldom equally sharp all round.
        clarity = np.exp(0.15 * traits[8] + 0.22 * traits[9:11] @ HARMONICS[:2]) * edge
        lit = np.cos(ANGLES - optics.light_angle) * optics.relief * edge
        lit[lit > 0] *= optics.highlight
        table = np.array([outline, clarity, lit], np.float32).T[None]
        column = angle * (len(ANGLES) / (2 * np.pi))
        looked_up = cv2.remap(table, column, 0 * column, cv2.INTER_LINEAR, None, cv2.BORDER_WRAP)
        rim, sharpness, side = cv2.split(looked_up)
        inward = (rim - distance) / optics.line_width
        inside = np.clip(inward * (optics.line_width * self.scale) + 0.5, 0, 1)
        out = np.minimum(distance / rim, 1)
        thickness = np.sqrt(1 - out * out)
        # The fringe changes sides as a body passes through the focus.
        fringe = inward - (2.0 if off_focus > 0 else -2.0)
        shade = sharpness * (optics.halo * _bump(fringe * 0.7) - optics.line * _bump(inward))
        if optics.refraction:
            across = inward * (optics.line_width / band)
            bent = optics.refraction * float(np.clip(3.5 * off_focus, -1, 1))
            lens = 0.25 * edge * fill * thickness
            shade = shade + bent * (sharpness * across * _bump(across) + lens)
        contents = side * out / (thickness + 0.22) - optics.limb * edge * (out * out) ** 2
        if fill:
            contents += fill * self._cytoplasm(patch.shape, traits)
            contents -= fill * optics.absorption * min(radius / 0.5, 1) * (0.5 + thickness / 2)
        shade += inside * contents
        if blur * self.scale > 0.4:
            shade = cv2.GaussianBlur(shade, (0, 0), blur * self.scale) * (1 + 9 * blur)
        if cover:
            patch *= 1 - min(cover * (1 - optics.transparency), 0.95) * np.minimum(thickness * 3, 1)
        patch += shade

    def sprinkle(
        self, centre: Array, radius: float, traits: Array, strength: float, size: float
    ) -> None:
        """Adds a patch of granules, too small and crowded to draw one by one."""
        patch, x, y = self._around(centre, radius * 1.2)
        if min(patch.shape) < 2:
            return
        optics, at = self.optics, 150 + traits[:2] * 20
        bumps = texture(patch.shape, size * self.scale, at)
        slope = bumps - texture(patch.shape, size * self.scale, at + 1.5 * optics.towards_light)
        shade = 1.8 * optics.relief * slope + optics.line * (0.35 - _bump(bumps * 2))
        patchiness = 0.6 + 0.35 * texture(patch.shape, 0.12 * self.scale, at)
        inside = np.clip((radius - np.sqrt(x * x + y * y)) * 14, 0, 1)
        patch += strength * shade * inside * patchiness.clip(0, 1)

    def granulate(self, centre: Array, radius: float, traits: Array, amount: float) -> None:
        """Darkens a body with the lipid of a cow's cytoplasm, or the granules of a dying cell's."""
        patch, x, y = self._around(centre, radius)
        if amount and min(patch.shape) >= 2:
            thickness = np.sqrt(np.maximum(radius**2 - x * x - y * y, 0))
            grains = texture(patch.shape, 0.014 * self.scale, 150 + traits[12:14] * 20)
            sign = -1 if self.optics.contrast is Contrast.DARK_FIELD else 1
            patch -= sign * amount * (1.1 * amount * thickness + 0.3 * np.sqrt(thickness) * grains)

    def _around(self, centre: Array, reach: float) -> tuple[Floats, Floats, Floats]:
        """The part of the picture near `centre`, and its x [column] and y [row, 1] from there."""
        columns = slice(*self.x.searchsorted([centre[0] - reach, centre[0] + reach]))
        rows = slice(*self.y.searchsorted([centre[1] - reach, centre[1] + reach]))
        x, y = self.x[columns] - np.float32(centre[0]), self.y[rows, None] - np.float32(centre[1])
        return self.shade[rows, columns], x, y

    def _cytoplasm(self, shape: tuple[int, ...], traits: Array) -> Floats:
        optics, at = self.optics, 150 + traits[12:14] * 20
        size_px, spiky = optics.grain_size * self.scale, optics.grain_size > 0.014
        grain = texture(shape, size_px, at, spiky)
        if optics.contrast is Contrast.HOFFMAN:
            grain -= texture(shape, size_px, at + 2 * optics.towards_light, spiky)
        return grain * optics.grain + texture(shape, 0.06 * self.scale, at) * optics.mottle


def _bump(distance: Floats | Array) -> Floats:
    # The cap keeps far pixels from becoming denormal numbers, which are very slow.
    return np.asarray(np.exp(-np.minimum(distance * distance, 20)))
