"""The commands that check and prepare this device."""

import json
import logging
from itertools import chain

from edgecount.cli.options import JsonOption, with_settings
from edgecount.cli.terminal import printable
from edgecount.errors import EdgecountError
from edgecount.settings import Settings
from edgecount.vision.backends import backend

logger = logging.getLogger(__name__)


@with_settings("folder", "db", "model", "backend")
def doctor(settings: Settings, as_json: JsonOption = False) -> None:
    """Check this device, and time its back ends. It builds the engine if there is none."""
    from edgecount.service.doctor.backends import check_backends
    from edgecount.service.doctor.surroundings import check_surroundings

    results = []
    for result in chain(check_surroundings(settings), check_backends(settings)):
        results.append(result)
        if not as_json:
            print(printable(f"{result.verdict:6}{result.check:10}{result.message}"), flush=True)
    if as_json:
        print(json.dumps([result._asdict() for result in results], indent=2))
    if failed := dict.fromkeys(each.check for each in results if each.verdict == "fail"):
        raise EdgecountError(f"These checks failed: {', '.join(failed)}. Each gives its remedy.")


@with_settings("model")
def build_engine(settings: Settings) -> None:
    """Build and check this device's TensorRT engine."""
    from edgecount.model import load_model

    engine = backend.build_engine(load_model(settings.model))
    built = f"Built with TensorRT {engine.tensorrt_version} for {engine.gpu_name}."
    logger.info("%s It agrees with the CPU to within %.2g.", built, engine.largest_difference)
    print(engine.path)
