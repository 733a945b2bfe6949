import logging

from edgecount.cli.options import ConfigOption, ModelOption
from edgecount.settings import load_settings
from edgecount.vision.backends import backend

logger = logging.getLogger(__name__)


def build_engine(model: ModelOption = None, config: ConfigOption = None) -> None:
    """Build and check this device's TensorRT engine."""
    from edgecount.model import load_model

    engine = backend.build_engine(load_model(load_settings(config, model=model).model))
    logger.info(
        "Built with TensorRT %s for %s. It agrees with the CPU to within %.2g.",
        engine.tensorrt_version,
        engine.gpu_name,
        engine.largest_difference,
    )
    print(engine.path)
