"""Judges solutions with problemtools and BAPCtools. Both run in this process, since they are slow to start."""

import contextlib
import io
import json
import os
import runpy
import shutil
import sys
from importlib import import_module
from pathlib import Path
from typing import NamedTuple
from unittest import mock

TIME_LIMIT = 5

# Most packages hold the same few C++ sources, so each is compiled once.
COMPILER = """\
#!/bin/sh
set -e
binary=$1; shift
kept=$(dirname "$0")/built-$(cat "$@" | cksum | tr ' ' -)
[ -e "$kept" ] || g++ -std=gnu++20 -o "$kept" "$@"
cp "$kept" "$binary"
"""


class Result(NamedTuple):
    verdict: str
    score: float | None


def configure(work: Path) -> None:
    """Teaches both tools and casewright to run shell scripts. Call it before the others."""
    compiler = work / "compile"
    compiler.write_text(COMPILER)
    compiler.chmod(0o755)
    languages = {
        "shell": {"name": "Shell", "priority": 7, "files": "*.sh", "run": "/bin/sh {mainfile}"},
        "cpp": {"compile": f"{compiler} {{binary}} {{files}}"},
    }
    for tool, file, text in [
        ("problemtools", "languages.yaml", json.dumps(languages)),
        ("bapctools", "languages.yaml", json.dumps(languages)),
        ("casewright", "languages.toml", '[shell]\nextensions = ["sh"]\nrun = "sh {build}/{source}"\n'),
    ]:
        (work / tool).mkdir()
        (work / tool / file).write_text(text)
    os.environ["XDG_CONFIG_HOME"] = str(work)
    os.environ.setdefault("CASEWRIGHT_CACHE", str(work / "cache"))


def submit(package: Path, solutions: list[Path]) -> None:
    shutil.rmtree(package / "submissions", ignore_errors=True)
    (package / "submissions/accepted").mkdir(parents=True)
    for solution in solutions:
        shutil.copy(solution, package / "submissions/accepted")


def run_here(script: str, infile: str, outfile: str, args: list[str]) -> tuple[int, float]:
    """Runs a Python script as problemtools would, but without starting another interpreter."""
    with (
        open(infile) as stdin,
        open(outfile, "w") as stdout,
        mock.patch.multiple(sys, argv=[script, *args], stdin=stdin, stdout=stdout),
    ):
        runpy.run_path(script)
    return 0, 0.0


def problemtools(package: Path, solutions: list[Path], scratch: Path) -> list[Result]:
    model = import_module("problemtools.model")
    submit(package, solutions)
    diagnostics = import_module("problemtools.diagnostics").LoggingDiagnostics.create("oracle", bail_on_error=True)
    problem = model.load_problem(package, diagnostics)
    grader = str(model.DEFAULT_GRADER.path)
    model.DEFAULT_GRADER.run = lambda infile, outfile, _errors, args: run_here(grader, infile, outfile, args)
    results = []
    for submission in sorted(problem.submissions.submissions, key=str):
        submission.program.compile(scratch)
        judge = import_module("problemtools.judge").SubmissionJudge(
            sub=submission.program,
            output_validator=problem.output_validators.select(problem.format_version, problem.metadata),
            metadata=problem.metadata,
            root=problem.testdata,
            base_dir=scratch,
            context=import_module("problemtools.context").Context(),
            graders=problem.graders,
            diag=diagnostics,
        )
        result = judge.judge(TIME_LIMIT)[-1]
        # The format says that the score of a rejected submission is ignored.
        is_forfeited = result.score is not None and result.verdict != "AC"
        results.append(Result(result.verdict, 0 if is_forfeited else result.score))
    return results


def bapctools(package: Path, solutions: list[Path], scratch: Path) -> list[Result]:
    config = import_module("bapctools.config")
    options = config.ARGS("oracle", action="run", no_bar=True, jobs=0, no_visualizer=True)
    vars(config).update(level="problem", args=options)
    submit(package, solutions)
    said = io.StringIO()
    with contextlib.redirect_stderr(said), contextlib.chdir(package):
        problem = import_module("bapctools.problem").Problem(package, scratch)
        prepared = problem.prepare_run()
        if prepared:
            problem.run_some(*prepared)
    if not prepared:
        raise RuntimeError(said.getvalue())
    return [Result(submission.verdict.short, None) for submission in sorted(prepared[1], key=lambda it: it.name)]
