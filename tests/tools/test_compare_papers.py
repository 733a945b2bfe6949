import sys
from itertools import combinations_with_replacement

import numpy as np
import pytest
from annotated import labels_table

from edgecount.domain.pictures import Circle

pytest.importorskip("torch", reason="needs the `train` extra")


def test_khans_crf_finds_the_best_path_that_never_falls():
    from paper_counters import rising_path

    for scores in np.random.default_rng(0).normal(size=(20, 6, 4)):
        paths = combinations_with_replacement(range(4), 6)
        assert tuple(rising_path(scores)) == max(paths, key=lambda p: scores[range(6), p].sum())


@pytest.mark.parametrize(
    ("other", "share"), [((0, 0, 2), 1), ((1, 0, 1), 0.25), ((2, 0, 2), 0.243), ((5, 0, 2), 0)]
)
def test_the_overlap_of_two_circles(other, share):
    from paper_locators import overlap

    assert overlap(Circle(0, 0, 2), Circle(*other)) == pytest.approx(share, abs=1e-3)


def test_the_comparisons_make_one_table(dish, recordings, tmp_path, monkeypatch, capsys):
    import compare_papers

    (labels := tmp_path / "labels.csv").write_text(labels_table(recordings))
    rows = "PCA", "well-masked", "LBP", "every 15°", "cascade and lines"
    options = "--test well10 --images 32 --pictures 8 --px ablations=67 --only"
    arguments = [dish, "--labels", labels, "--work", tmp_path / "work", *options.split(), *rows]
    monkeypatch.setattr(sys, "argv", ["compare_papers.py", *map(str, arguments)])
    monkeypatch.setattr("edgecount.training.paper_networks._HIDDEN", 64)
    compare_papers.main()
    _, _, *lines = (line.split(" | ") for line in capsys.readouterr().out.splitlines())
    assert all(title in line[0] for title, line in zip(rows, lines, strict=True))
    assert lines[1][1] == "32" and lines[-1][3] == "100.0%"
