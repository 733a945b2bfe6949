import sys
from pathlib import Path

# The scripts import their neighbours by bare names.
sys.path += [str(Path(__file__).parents[2] / "tools" / each) for each in ("model", "papers")]
