"""Trains each case with the command, and holds its model's objectives to the peers'."""

import json
import re
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cases import Case, Samples, Vector, objective_of, read_samples, targets_of

TOLERANCE = 1e-3  # the command's default gap, and so the most that it may miss an optimum by
ROUNDING = 1e-8


class Failure(Exception):
    pass


@dataclass(frozen=True)
class Setup:
    folder: Path
    command: str
    device: str
    jobs: int
    limit: float


@dataclass(frozen=True)
class Report:
    device: str
    solver: str
    primal: float
    seconds: float


def train(setup: Setup, case: Case, model: Path) -> Report:
    words = [setup.command, "train", str(setup.folder / case.file), "-o", str(model), "--json"]
    words += ["--device", setup.device, "--type", "f64", "--loss", case.loss]
    words += ["--penalty", case.penalty, "--epsilon", str(case.epsilon)]
    try:
        done = subprocess.run(words, capture_output=True, text=True, timeout=setup.limit)
    except subprocess.TimeoutExpired:
        raise Failure(f"not done in {setup.limit:g} s") from None
    if done.returncode != 0:
        raise Failure(f"exit status {done.returncode}: {(done.stderr or done.stdout).strip()}")
    facts = json.loads(done.stdout)
    device = f"{facts['device']} ({facts['device_name']})"
    return Report(device, facts["solver"], facts["primal"], facts["seconds"])


def read_weights(model: Path) -> list[Vector]:
    """Each classifier's weights, in the order and with the signs of `targets_of`."""
    header, body = model.read_text().removesuffix("indices_from_0\n").split("\nw\n")
    fields = {line.split()[0]: line.split()[1:] for line in header.splitlines()}
    labels = [float(label) for label in fields.get("label", ["0"])]
    columns = np.array(body.split(), dtype=np.float64).reshape(int(fields["nr_feature"][0]), -1).T
    if len(labels) == 2:
        return [columns[0] if labels[0] < labels[1] else -columns[0]]
    return [columns[k] for k in np.argsort(labels)]


def judge(setup: Setup, case: Case, samples: Samples, optima: list[float]) -> tuple[Report, float]:
    """Gives the relative difference of the classifier that is furthest from its optimum."""
    with tempfile.TemporaryDirectory() as scratch:
        report = train(setup, case, Path(scratch, "model"))
        weights = read_weights(Path(scratch, "model"))
    pairs = zip(targets_of(case, samples), weights, strict=True)
    ours = np.array([objective_of(case, samples.X, y, w) for y, w in pairs])
    if not abs(ours.sum() - report.primal) <= ROUNDING * report.primal:
        raise Failure(f"it reports {report.primal:.12g}, but its model has {ours.sum():.12g}")
    differences = np.array([1 - best / value for value, best in zip(ours, optima, strict=True)])
    k = np.abs(differences).argmax()
    if not abs(differences[k]) <= TOLERANCE:
        raise Failure(f"classifier {k + 1} has {ours[k]:.9g}, and the peer {optima[k]:.9g}")
    return report, float(differences[k])


def compare(setup: Setup, reference: Path, only: str) -> bool:
    start = time.monotonic()
    known = json.loads(reference.read_text())
    cases = [Case(*name.rsplit(" ", 2)) for name in known if re.search(only, name)]
    samples = {file: read_samples(setup.folder / file) for file in {case.file for case in cases}}
    devices, agreed = set(), 0
    with ThreadPoolExecutor(setup.jobs) as pool:
        runs = {
            pool.submit(judge, setup, case, samples[case.file], known[str(case)]["optima"]): case
            for case in cases
        }
        for run in as_completed(runs):
            name = str(runs[run])
            try:
                report, difference = run.result()
            except Failure as failure:
                print(f"FAILED {name}: {failure}", flush=True)
                continue
            devices.add(report.device)
            agreed += 1
            print(f"ok {name}: {report.primal:.7g} by {report.solver} in {report.seconds:.2f} s,",
                  f"{difference:+.1e} from {known[name]['peer']}", flush=True)
    print(f"{agreed} of {len(cases)} cases agree within {TOLERANCE:g}",
          f"on {', '.join(devices) or setup.device}, in {time.monotonic() - start:.0f} s")
    return 0 < agreed == len(cases)
