from itertools import combinations_with_replacement, pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from edgecount.timeline import crf


@st.composite
def chains(draw):
    frames, states = draw(st.integers(1, 7)), draw(st.integers(1, 5))
    # Whole numbers make ties likely, which is where tracing a path back goes wrong.
    values = draw(st.sampled_from([st.floats(-30, 5), st.integers(-2, 1).map(float)]))
    return (
        draw(arrays(float, (frames, states), elements=values, fill=st.nothing())),
        draw(arrays(float, (frames, states, states), elements=values)),
    )


def path_score(path, scores, rises):
    steps = enumerate(pairwise(path), 1)
    return scores[range(len(path)), path].sum() + sum(
        rises[t, a, b] for t, (a, b) in steps if a < b
    )


def every_path(scores):
    return [list(p) for p in combinations_with_replacement(range(scores.shape[1]), len(scores))]


@given(chains())
def test_best_path_matches_brute_force(chain):
    path = crf.best_path(*chain).tolist()
    assert path == sorted(path)
    best = max(path_score(each, *chain) for each in every_path(chain[0]))
    assert abs(path_score(path, *chain) - best) < 1e-9


@given(chains())
def test_probabilities_match_brute_force(chain):
    expected = np.zeros_like(chain[0])
    for path in every_path(chain[0]):
        expected[range(len(path)), path] += np.exp(path_score(path, *chain))
    expected /= expected.sum(1, keepdims=True)
    np.testing.assert_allclose(crf.probabilities(*chain), expected, atol=1e-9)


def test_a_long_recording_does_not_overflow():
    truth = np.repeat([0, 3, 4], 10_000)
    scores = np.where(np.eye(5)[truth], 0.0, -20.0)
    rises = np.zeros((len(truth), 5, 5))
    assert (crf.best_path(scores, rises) == truth).all()
    assert crf.probabilities(scores, rises)[range(len(truth)), truth].min() > 0.999
