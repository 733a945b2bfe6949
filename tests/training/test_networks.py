import numpy as np
import onnxruntime
import pytest
from vision.backends.samples import model_answering

from edgecount.errors import ModelError
from edgecount.model import CASCADE, INPUT_NAME, NETWORK_FP16, load_model
from edgecount.vision.backends.cpu import CpuRunner
from edgecount.vision.backends.self_check import SelfCheck

torch = pytest.importorskip("torch", reason="needs the `train` extra")

from edgecount.training.model_folder import ModelParts, write_model  # noqa: E402
from edgecount.training.paper_networks import _ResponseNorm, alexnet, vgg16  # noqa: E402
from edgecount.training.starting_network import load_network, starting_network  # noqa: E402

SHIPPED = load_model()
CROPS = SHIPPED.reference_crops()


@pytest.mark.parametrize("mode", ["eval", "train"])
def test_adapting_starts_from_the_models_own_answers_with_the_last_class_shared_out(
    mode, released_model
):
    with CpuRunner(model := load_model(released_model)) as runner:
        old = torch.from_numpy(runner.run(CROPS))
    network = starting_network(model, "edgecount", 96, 8, False, lambda: CROPS)
    new = network.train(mode == "train")(torch.from_numpy(CROPS))
    merged = torch.cat([new[:, :4], new[:, 4:8].logsumexp(1, keepdim=True), new[:, 8:12]], 1)
    assert torch.allclose(merged, old, atol=0.1 if mode == "train" else 1e-3)


def test_a_starting_models_outputs_may_be_in_any_order_but_none_is_dropped(tmp_path):
    turned = model_answering(SHIPPED, tmp_path / "turned", list(SHIPPED.outputs)[::-1])
    crops = torch.from_numpy(CROPS)
    assert torch.equal(load_network(turned)(crops), load_network(SHIPPED)(crops))
    more = model_answering(SHIPPED, tmp_path / "more", [*SHIPPED.outputs, "extra"])
    with pytest.raises(ModelError, match="not a network that this release can train"):
        load_network(more)


def test_the_papers_networks_have_their_published_sizes():
    def weights(build, side_px):
        with torch.device("meta"):
            parameters = build(side_px, 1000).parameters()
        return sum(each.numel() for each in parameters if each.requires_grad)

    # ImageNet's have two more colours in their first layer.
    assert weights(alexnet, 227) + 2 * 96 * 11 * 11 == 60_965_224
    assert weights(vgg16, 224) + 2 * 64 * 3 * 3 == 138_357_544
    features = torch.rand(2, 16, 3, 3) * 200
    assert torch.allclose(_ResponseNorm(16)(features), torch.nn.LocalResponseNorm(5)(features))


def test_a_papers_network_makes_a_model_that_can_be_built_and_adapted(tmp_path, monkeypatch):
    monkeypatch.setattr("edgecount.training.paper_networks._HIDDEN", 64)
    network = starting_network(SHIPPED, "khan", 67, 6, True, lambda: CROPS)
    parts = ModelParts("k", "khan", 6, (SHIPPED.folder / CASCADE).read_text(), SHIPPED.line_weights)
    model = write_model(tmp_path, parts, network, SHIPPED.crf, {})
    check = SelfCheck(model)
    half = onnxruntime.InferenceSession(tmp_path / NETWORK_FP16)
    check.compare(answers := half.run(None, {INPUT_NAME: check.crops})[0])
    assert np.mean(answers[:, 6] < 0) > 0.9  # It sees the embryos, though it cannot count yet.
    assert torch.equal(load_network(model).last_layer.weight, network.last_layer.weight)
    manifest = tmp_path / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"khan"', '"raudonis-vgg16"'))
    with pytest.raises(ModelError, match="not a network that this release can train"):
        load_network(load_model(tmp_path))
