import sys
from pathlib import Path

# The locator is tested on frames like those that it was fitted to.
sys.path.append(str(Path(__file__).parents[2] / "tools" / "model"))
