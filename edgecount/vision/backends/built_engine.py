"""What is known about an engine that has passed its self-check."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class BuiltEngine:
    path: Path
    gpu_name: str
    tensorrt_version: str
    largest_difference: float  # from the CPU, over every answer for the reference crops
