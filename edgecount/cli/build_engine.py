import logging

from edgecount.cli.options import with_settings
from edgecount.settings import Settings
from edgecount.vision.backends import backend

logger = logging.getLogger(__name__)


@with_settings("model")
def build_engine(settings: Settings) -> None:
    """Build and check this device's TensorRT engine."""
    from edgecount.model import load_model

    engine = backend.build_engine(load_model(settings.model))
    logger.info(
        "Built with TensorRT %s for %s. It agrees with the CPU to within %.2g.",
        engine.tensorrt_version,
        engine.gpu_name,
        engine.largest_difference,
    )
    print(engine.path)
