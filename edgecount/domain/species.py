"""What is expected of a species' embryos."""

from collections.abc import Mapping
from typing import NamedTuple


class Species(NamedTuple):
    spread_hours: Mapping[str, float]  # by which embryologists differ on each event
    direct_cleavage_hours: float  # a cell cycle of this length or less is abnormal
    arrest_hours: float  # with no division
    one_cell_arrest_hours: float
    own_start_hours: float  # the most from insemination to an embryo's first frame
    dish_start_hours: float  # less for a dish, whose folder may soon hold other embryos
    plausible_hours: Mapping[str, tuple[float, float]]  # of each event, from insemination


HUMAN = Species(
    # Gomez et al. 2022, arXiv:2203.00531
    spread_hours={
        "t2": 0.91,
        "t3": 1.81,
        "t4": 1.34,
        "t5": 1.49,
        "t6": 1.61,
        "t7": 2.93,
        "t8": 5.36,
    },
    direct_cleavage_hours=5,  # Rubio et al. 2012
    arrest_hours=24,
    one_cell_arrest_hours=48,
    own_start_hours=168,
    dish_start_hours=72,
    # Wide enough for a mouse's too, and narrow enough for most starts that are a day out.
    plausible_hours={"t2": (14, 42), "t3": (20, 58), "t4": (24, 62), "t5": (28, 76)},
)
