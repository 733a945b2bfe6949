"""Our build code on TensorRT-RTX, which builds with no GPU but cannot then run the engine."""

import dataclasses

from vision.backends.child import RTX, in_child
from vision.backends.messages import refusal
from vision.backends.samples import model_with

from edgecount.model import NETWORK, NETWORK_FP16


@in_child(tensorrt=RTX, driver=None)
def test_the_shipped_model_builds_with_fp16_weights(model, tmp_path):
    from edgecount.vision.backends.builder import build

    half, full = ((model.folder / name).read_bytes() for name in (NETWORK_FP16, NETWORK))
    plan = build(model).plan
    full_plan = build(model_with(model, tmp_path, NETWORK_FP16, full)).plan
    assert 0.9 * len(half) < len(plan) < len(full_plan) - 0.5 * len(half)


@in_child(tensorrt=RTX, driver=None)
def test_a_graph_that_does_not_parse_is_refused_with_the_reason(model, tmp_path):
    from edgecount.vision.backends.builder import build

    graph = (model.folder / NETWORK_FP16).read_bytes().replace(b"Relu", b"Oops")
    with refusal("cannot read .*Oops.* Restore"):
        build(model_with(model, tmp_path, NETWORK_FP16, graph))


@in_child(tensorrt=RTX, driver=None)
def test_a_graph_that_is_cut_short_is_refused(model, tmp_path):
    from edgecount.vision.backends.builder import build

    graph = (model.folder / NETWORK_FP16).read_bytes()[:1000]
    with refusal("cannot read .* Restore"):
        build(model_with(model, tmp_path, NETWORK_FP16, graph))


@in_child(tensorrt=RTX, driver=None)
def test_a_graph_for_another_crop_size_is_refused(model):
    from edgecount.vision.backends.builder import build

    with refusal("could not build an engine .*(dimension|profile)"):
        build(dataclasses.replace(model, input_px=64))


@in_child(tensorrt=RTX, driver=None)
def test_a_builds_timing_cache_can_be_given_to_the_next(model):
    """TensorRT-RTX times nothing, so this shows only that the real bindings take our calls."""
    from edgecount.vision.backends.builder import build

    first = build(model)
    assert first.timings
    assert build(model, first.timings).timings == first.timings
