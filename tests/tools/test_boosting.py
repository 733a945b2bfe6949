import numpy as np
from boosting import cascade_xml, fit_stage

from edgecount.vision.locate.cascade import WINDOW_PX, parse_cascade


def windows(rng, count, spot):
    noise = rng.normal(110, 35, (count, WINDOW_PX, WINDOW_PX))
    noise[:, 4:12, 8:17] += spot
    return noise.clip(0, 255).astype(np.uint8)


def test_opencv_reads_a_trained_stage_as_the_trainer_meant_it():
    rng = np.random.default_rng(0)
    stage = fit_stage(windows(rng, 400, 14), windows(rng, 400, 0), 8, 0.9, rng)
    unseen = np.vstack([windows(rng, 100, 14), windows(rng, 100, 0)])
    passed = stage.passes(unseen)
    assert passed[:100].mean() > 0.75 and passed[100:].mean() < 0.25
    classifier = parse_cascade(cascade_xml([stage]))
    assert [len(classifier.detectMultiScale(each, 1.5, 0)) > 0 for each in unseen] == list(passed)
