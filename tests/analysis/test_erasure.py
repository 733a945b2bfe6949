import numpy as np
import pytest

from edgecount.analysis.identity.erasure import is_zygote_or_morula
from edgecount.domain.events import STAGES
from edgecount.domain.pictures import Circle, Detection


@pytest.mark.parametrize(
    ("zygote", "morula", "is_unclear"), [(0.7, 0.25, True), (0.96, 0.01, False), (0.01, 0.9, False)]
)
def test_a_count_that_may_be_a_morulas_cannot_show_a_new_embryo(zygote, morula, is_unclear):
    chances = [{"1": zygote, "M": morula}.get(stage, 0.002) for stage in STAGES]
    assert is_zygote_or_morula(Detection(Circle(9, 9, 5), np.log(chances), b"")) == is_unclear
