import pytest

pytest.importorskip("torch")

from edgecount.errors import TrainingError
from edgecount.training.checkpoint import check_free, open_checkpoint


def test_only_a_run_of_its_own_is_resumed_because_that_folder_is_deleted(tmp_path):
    (tmp_path / "study/unfinished/recordings").mkdir(parents=True)
    with pytest.raises(TrainingError, match="not an empty folder"):
        check_free(tmp_path / "study")
    with open_checkpoint(tmp_path / "model", "order", "reading", 0):
        check_free(tmp_path / "model")
