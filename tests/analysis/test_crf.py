from itertools import combinations_with_replacement, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from edgecount.analysis.timeline.crf import BAND_SECONDS, BANDS, Chain

HOUR = 3600


def score(chain, path):
    """The model's definition, one path at a time."""
    total = chain.onsets[range(len(path)), path].sum()
    for stage, (start, end) in enumerate(pairwise(path)):
        if start > 0 and end < len(chain.seconds):
            lasted = chain.seconds[end] - chain.seconds[start]
            total += chain.lengths[stage, (end > start) + (lasted > BAND_SECONDS).sum()]
    return total


@st.composite
def chains(draw):
    frames, onsets = draw(st.integers(1, 8)), draw(st.integers(1, 4))
    # Gaps that add up to the edges of bands, and frames that share a time.
    gaps = st.sampled_from([0, 1, HOUR // 2, HOUR, 3 * HOUR // 2, 4 * HOUR, 8 * HOUR, 20 * HOUR])
    return Chain(
        draw(arrays(float, (onsets, frames + 1), elements=st.floats(-9, 5), fill=st.nothing())),
        draw(arrays(float, (onsets - 1, BANDS), elements=st.floats(-4, 2), fill=st.nothing())),
        np.cumsum(draw(st.lists(gaps, min_size=frames, max_size=frames))),
    )


@given(chains())
def test_probabilities_match_brute_force(chain):
    onsets, positions = chain.onsets.shape
    weights = np.zeros_like(chain.onsets)
    for path in combinations_with_replacement(range(positions), onsets):
        weights[range(onsets), path] += np.exp(score(chain, path))
    np.testing.assert_allclose(chain.probabilities(), weights / weights[0].sum(), atol=1e-9)


@pytest.mark.parametrize(
    ("path", "expected"),
    [((2, 2), 10), ((1, 2), 11), ((1, 3), 13), ((1, 4), 16), ((0, 2), 0), ((1, 5), 0)],
    ids=["skipped", "one hour", "five hours", "a day", "begun before", "not yet ended"],
)
def test_only_a_stage_seen_whole_scores_its_length(path, expected):
    chain = Chain(
        np.zeros((2, 6)), 10.0 + np.arange(BANDS)[None], np.array([0, 1, 2, 6, 25]) * HOUR
    )
    assert score(chain, path) == expected


def test_a_long_recording_does_not_overflow():
    positions = np.arange(30_001)
    truth = np.array([10_000, 10_000, 20_000, 30_000])
    onsets = -20.0 * np.abs(positions - truth[:, None])
    chain = Chain(onsets, np.zeros((3, BANDS)), positions[:-1] * 60)
    assert chain.probabilities()[range(4), truth].min() > 0.999
