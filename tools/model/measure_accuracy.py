"""Measures the figures in engines/README.md, which also describes DATA.

python tools/model/measure_accuracy.py --data DATA --work WORK --rendered 100 --simulated 200
python tools/model/measure_accuracy.py --data DATA --drops 400
"""

import argparse
from pathlib import Path

from score_drops import score_composited_drops, score_simulated_drops
from score_recordings import score_real_recordings, score_simulated_recordings
from score_replay import score_held, score_provisional
from score_stills import score_real_stills, score_rendered_stills, score_staged_stills


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="scores the real recordings")
    parser.add_argument(
        "--work", type=Path, help="of make_model.py; scores what the model learned from too"
    )
    parser.add_argument("--rendered", type=int, metavar="STILLS", help="of each framing")
    parser.add_argument("--simulated", type=int, metavar="RECORDINGS")
    parser.add_argument("--drops", type=int, metavar="PICTURES", help="of several embryos")
    parser.add_argument("--replay", action="store_true", help="replays and holds the real ones")
    options = parser.parse_args()
    if (options.work or options.replay) and not options.data:
        parser.error("--work and --replay need --data")
    if options.data:
        score_real_recordings(options.data, options.work)
    if options.work:
        score_real_stills(options.data, options.work)
        score_staged_stills(options.data, options.work)
    if options.replay:
        score_provisional(options.data, options.work)
        score_held(options.data, options.work)
    if options.rendered:
        score_rendered_stills(options.rendered)
    if options.simulated:
        score_simulated_recordings(options.simulated, options.work)
    if options.drops:
        score_simulated_drops(options.drops)
    if options.drops and options.data:
        score_composited_drops(options.data, options.drops)


if __name__ == "__main__":
    main()
