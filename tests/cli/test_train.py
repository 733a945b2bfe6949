import json
import signal
import subprocess
import sys
from types import SimpleNamespace

import cv2
import numpy as np
import onnxruntime
import pytest
from annotated import save_as_nantes
from commands import COMMAND, exported, succeed, watch_once
from lab import Lab, changed
from pypdf import PdfReader

from edgecount.model import INPUT_NAME, NETWORK_FP16, load_model
from edgecount.simulate.recording import SimulatedRecording
from edgecount.vision.backends.self_check import SelfCheck

EMBRYOS = {
    "AA83-7": SimulatedRecording(8, 30, (2, 4, 6, 8, 10, 11, 12), hours=14),
    "BB12-1": SimulatedRecording(4, 30, (2, 4, 5, 7, 9, 11, 12), hours=14),
}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """From a folder in the Nantes layout with phases up to t8, stopped once on the way."""
    pytest.importorskip("torch", reason="needs the `train` extra")
    lab = Lab(tmp_path_factory.mktemp("nantes"))
    for name, recording in EMBRYOS.items():
        pictures = [cv2.imencode(".jpg", each)[1].tobytes() for each in recording.frames()]
        save_as_nantes(lab, name, recording, pictures)
    inputs = [lab.root / "embryo_dataset", "--labels", lab.root / "embryo_dataset_annotations"]
    inputs += ["--times", lab.root / "embryo_dataset_time_elapsed"]
    out = lab.root.with_name("Our model")
    command = ["train", *inputs, "--out", out, "--split", "patient", "--images", 640, "--json"]
    with subprocess.Popen(
        [*COMMAND, *map(str, command)], stderr=subprocess.PIPE, text=True
    ) as first:
        assert any("images seen" in line for line in first.stderr)
        first.send_signal(signal.SIGTERM)
        stopped = first.stderr.read(), first.wait(60), (out / "manifest.json").exists()
    second = succeed(*command)
    report = json.loads(second.stdout)
    return SimpleNamespace(
        inputs=inputs, out=out, stopped=stopped, said=second.stderr, report=report
    )


def test_a_stopped_run_leaves_no_model_and_goes_on_from_where_it_was(trained):
    message, status, has_model = trained.stopped
    assert message.endswith("Run the same command again to go on from here.\n")
    assert status and not has_model
    assert "Resuming" in trained.said and "Trial 1: learning on the CPU, from " in trained.said
    assert 640 <= trained.report["images_seen"] <= 640 + 2 * 64
    assert not (trained.out / "unfinished").exists()


def test_the_card_compares_the_models_and_names_no_embryo(trained):
    report, card = trained.report, (trained.out / "README.md").read_text()
    ((learn, held_out),) = (each.values() for each in report["split"]["trials"])
    assert sorted(learn + held_out) == list(EMBRYOS)
    compared = report["trials"]
    assert [each["embryo"] for each in compared["new"]["by_embryo"]] == held_out
    assert compared["new"]["accuracy"] > 0.6
    assert f"| Starting model | {compared['start']['accuracy']:.1%} |" in card
    assert (report["calibrated_on"], report["crf_fitted_on"]) == (1, 1)
    assert not any(b"AA83" in file.read_bytes() for file in trained.out.iterdir())


def test_its_half_precision_network_passes_the_check_that_build_engine_makes(trained):
    check = SelfCheck(load_model(trained.out))
    half = onnxruntime.InferenceSession(trained.out / NETWORK_FP16)
    assert check.compare(half.run(None, {INPUT_NAME: check.crops})[0]) > 0


def test_labels_up_to_t8_give_t8_in_the_log_and_reports(trained, db, tmp_path):
    watch_once(trained.inputs[0], db, "--interval", 30, "--model", trained.out)
    rows = exported(db)
    assert all(row["t5"] and {"t6", "t7", "t8", "t8_frame"} <= row.keys() for row in rows)
    succeed("export", "--db", db, "--out", tmp_path / "report.pdf")
    assert "t8" in PdfReader(tmp_path / "report.pdf").pages[0].extract_text()


def test_evaluate_warns_of_the_embryos_that_a_model_learned_from(trained):
    done = succeed("evaluate", *trained.inputs, "--model", trained.out, "--json")
    scores = json.loads(done.stdout)
    assert scores["in_training_data"] == dict.fromkeys(EMBRYOS, "pictures")
    assert "figures are too good: AA83-7, BB12-1." in done.stderr
    assert scores["classes"][-1] == "EB+" and scores["divisions"]["t8"]["labelled"] == 2


def test_a_labs_model_adapts_further_to_a_video_in_strange_optics(trained, lab, slow, tmp_path):
    def solarised(grey):
        return (128 + 120 * np.sin(grey / 3)).astype(np.uint8)

    for name, pictures in (("trained", slow[::2]), ("unseen", slow[1::2]), ("copy", slow[1::2])):
        lab.film_video(changed(pictures, solarised), f"{name}.avi")
    (labels := tmp_path / "labels.csv").write_text(
        "embryo,t2_frame,t3_frame\ntrained,11,never\nunseen,11,never\ncopy,11,never"
    )
    options = "--model", trained.out, "--test", "unseen", "--images", 960, "--json"
    done = succeed("train", lab.root, "--labels", labels, "--out", tmp_path / "next", *options)
    report = json.loads(done.stdout)
    assert (report["started_from"], report["split"]["learned"]) == (
        trained.report["model"],
        ["trained"],
    )
    assert "copy is left out: it has the same pictures as unseen." in report["warnings"]
    start, new = (report["test"][key]["accuracy_before_crf"] for key in ("start", "new"))
    assert new > start + 0.1


def test_a_model_or_a_recording_is_never_overwritten(trained):
    from edgecount.errors import EdgecountError
    from edgecount.settings import Settings
    from edgecount.training.options import TrainingOptions
    from edgecount.training.train import train_model

    folder, _, labels, *_ = trained.inputs
    for out, cause in ((trained.out, "not an empty folder"), (folder / "model", "outside it")):
        with pytest.raises(EdgecountError, match=cause):
            train_model(Settings(folder), labels, TrainingOptions(out))


def test_without_torch_it_says_what_to_install(tmp_path):
    program = "import sys; sys.modules['torch'] = None; from edgecount.cli.app import main; main()"
    arguments = "train", tmp_path, "--labels", "none.csv", "--out", tmp_path / "model"
    done = subprocess.run(
        [sys.executable, "-c", program, *arguments], capture_output=True, text=True
    )
    assert done.returncode and done.stderr.endswith("pip install 'edgecount[train]'\n")
