"""Has casewright and a judge's own tool judge the same solutions on generated packages, and lists the differences.

The seeds take turns: a legacy package or one of version 2025-09 is imported, or a problem is exported as either.
"""

import argparse
import json
import math
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from random import Random

import judges
import packages
from judges import Result

# The legacy version has by far the most options.
KINDS = ["import kattis", "import kattis-2025", "import kattis", "export kattis", "import kattis", "export kattis-2025"]
# Kattis accepts what earns a part of the points, and has one verdict for all crashes.
VERDICTS = {"PC": "AC", "RE": "RTE"}


class Refused(Exception):
    """casewright has named something that it cannot carry."""


@dataclass
class Trial:
    binary: Path
    folder: Path

    def casewright(self, *arguments: str | Path) -> str:
        command = [self.binary, "--jobs=1", *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        if "cannot carry" in done.stderr or "cannot express" in done.stderr:
            raise Refused(done.stderr.strip())
        # `judge` exits with 1 when a solution fails.
        if done.returncode != 0 and (arguments[0], done.returncode) != ("judge", 1):
            raise RuntimeError(done.stderr)
        return done.stdout

    def save(self, scripts: list[str]) -> list[Path]:
        paths = [self.folder / f"solution{number}.sh" for number in range(len(scripts))]
        for path, script in zip(paths, scripts):
            path.write_text(script)
        return paths

    def judge(self, solutions: list[Path]) -> list[Result]:
        report = json.loads(self.casewright("judge", "problem", *solutions, "--json"))
        return [Result(VERDICTS.get(it["verdict"], it["verdict"]), it["score"]) for it in report["solutions"]]

    def differences(self, kind: str, rng: Random) -> list[str]:
        direction, layout = kind.split()
        is_legacy = layout == "kattis"
        package = self.folder / "drawn"
        if direction == "import":
            draw = packages.legacy_package if is_legacy else packages.package_of_2025
            solutions = self.save(draw(rng, package))
            self.casewright("import", package, "--out=problem", "--copy-only", f"--time={judges.TIME_LIMIT}")
        else:
            is_scored = is_legacy and rng.random() < 0.8
            solutions = self.save(packages.own_problem(rng, self.folder / "problem", is_scored))
            self.casewright("export", "problem", f"--format={layout}", "--out=drawn.zip")
            subprocess.run(["unzip", "-q", "drawn.zip"], cwd=self.folder, check=True)
        scratch = self.folder / "scratch"
        scratch.mkdir()
        tool = judges.problemtools if is_legacy else judges.bapctools
        pairs = zip(solutions, self.judge(solutions), tool(package, solutions, scratch), strict=True)
        return [
            f"{solution.name} gets {tuple(ours)} here and {tuple(theirs)} from {tool.__name__}"
            for solution, ours, theirs in pairs
            if not agree(ours, theirs, direction)
        ]


def agree(ours: Result, theirs: Result, direction: str) -> bool:
    if ours.score is None or theirs.score is None:
        return ours == theirs
    # A problem without rules names the first failed test even where Kattis accepts a solution for its points.
    verdict = "AC" if direction == "export" and ours.score > 0 else ours.verdict
    is_pointless = direction == "export" and ours.score == 0 and theirs.verdict != "JE"
    return (verdict == theirs.verdict or is_pointless) and math.isclose(ours.score, theirs.score, abs_tol=1e-4)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("count", type=int, nargs="?", default=48)
    parser.add_argument("first_seed", type=int, nargs="?", default=0)
    options = parser.parse_args()
    work = Path(tempfile.mkdtemp(prefix="oracle-")).resolve()
    judges.configure(work)
    tally: Counter[str] = Counter()
    for seed in range(options.first_seed, options.first_seed + options.count):
        kind = KINDS[seed % len(KINDS)]
        trial = Trial(options.binary.resolve(), work / str(seed))
        trial.folder.mkdir()
        try:
            remarks = trial.differences(kind, Random(seed))
            outcome = "differ" if remarks else "agree"
        except Refused as refusal:
            remarks = [str(refusal)]
            outcome = "are refused"
        except RuntimeError as failure:
            remarks = [str(failure)]
            outcome = "differ"
        tally[outcome] += 1
        for remark in remarks:
            print(f"seed {seed}, {kind}: {remark}", flush=True)
        if outcome != "differ":
            shutil.rmtree(trial.folder)
    print(f"Of {options.count} packages, " + ", ".join(f"{count} {outcome}" for outcome, count in tally.items()))
    if tally["differ"] or not tally["agree"]:
        print(f"Those that differ are kept in {work}")
        return 1
    shutil.rmtree(work)
    return 0


if __name__ == "__main__":
    sys.exit(main())
