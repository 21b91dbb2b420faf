"""Holds trained objectives to LIBLINEAR's and scikit-learn's, for every loss and penalty."""

import argparse
import sys
from pathlib import Path

from compare import Setup, compare


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 bench/objectives", description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    finding = steps.add_parser("reference", help="find the peers' optima; needs scikit-learn")
    comparing = steps.add_parser("compare", help="train, and fail on a disagreement")
    for step in finding, comparing:
        step.add_argument("folder", type=Path, help="of LIBSVM files")
        step.add_argument("optima", type=Path, help="the JSON file of the peers' optima")
    comparing.add_argument("--command", default="sparsegpu", help="the program to run")
    comparing.add_argument("--device", required=True, help="such as cuda or opencl:1")
    comparing.add_argument("--jobs", type=int, default=1, help="cases to run side by side")
    comparing.add_argument("--limit", type=float, default=600, help="seconds for each case")
    comparing.add_argument("--only", default="", help='a pattern to find in "FILE LOSS PENALTY"')
    return parser.parse_args()


def main() -> None:
    given = read_arguments()
    if given.step == "reference":
        from reference import write_reference  # the other step runs without scikit-learn

        write_reference(given.folder, given.optima)
    else:
        setup = Setup(given.folder, given.command, given.device, given.jobs, given.limit)
        sys.exit(0 if compare(setup, given.optima, given.only) else 1)


main()
