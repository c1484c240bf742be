"""Draws small packages and problems. Their programs are shell scripts, which need no compiler and start at once.

A test's input is its number. A solution is a table that says what it does on each.
"""

import json
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

# Some of these differ in their order when the ending of a file is sorted with them.
NAMES = ["1", "10", "2", "a", "a-b", "a_b", "b", "B"]

# Answers, each with outputs that only some flags of the default validator accept.
NEAR_MISSES = {
    "Yes 7": ["yes 7", "Yes  7", " Yes 7", "Yes 7.0", "Yes 8", "Yes 7 7", "Yes"],
    "100.0": ["100", "100.04", "100.05", "100.1", "105", "1e2", "+100.", "0x64", "100,0"],
    "-2.5 0.5": ["-2.5 .5", "-2.52 0.5", "-2.5 0.55", "-2.5 0.525", "2.5 0.5", "-2.5 nan"],
    "inf 16": ["INF 16", "infinity 16", "inf 0x10", "inf 16.01", "1e999 16"],
}
DEFAULT_FLAGS = [
    [],
    ["case_sensitive"],
    ["space_change_sensitive"],
    ["float_tolerance", "0.001"],
    ["float_absolute_tolerance", "0.05"],
    ["float_relative_tolerance", "0.05", "case_sensitive"],
]
# The program below accepts `yes`, and any word that it gets as an argument.
OWN_FLAGS = [[], [], ["maybe"], ["perhaps"], ["maybe", "perhaps"]]

VALIDATOR = """\
read -r test < "$1"; feedback=$3; shift 3
{ask}
read -r word score
case " yes $* " in *" ${{word:-no}} "*) ;; *) exit 43 ;; esac
{then}
exit 42
"""
WRITE_SCORE = 'echo "$score" > "$feedback/score.txt"'
SECOND_PASS = '[ "$test" -ge 100 ] || echo $((test + 100)) > "$feedback/nextpass.in"'

# Later results weigh more. With the flag `strict`, any failure is the verdict.
GRADER = """\
exec awk -v flag="$1" '
  { sum += NR * $2; if ($1 == "AC") passed++; else failure = $1 }
  END { printf "%s %f\\n", (failure && (flag == "strict" || !passed) ? failure : "AC"), sum }'
"""

# The checkers of casewright's own problems. An output is a word and the share that it earns.
CHECKERS = {
    "testlib": """read -r word share < "$2"; shift 3
case " yes $* " in *" $word "*) ;; *) exit 1 ;; esac
{share}""",
    "kattis": """feedback=$3; shift 3; read -r word share
case " yes $* " in *" $word "*) ;; *) exit 43 ;; esac
{share}
exit 42""",
}
SHARES = {
    "testlib": '[ "$share" = 1 ] || { echo "points $share" >&2; exit 7; }',
    "kattis": 'echo "$share" > "$feedback/score_multiplier.txt"',
}

Settings = dict[str, object]


@dataclass
class Draft:
    """What all kinds of package have in common."""

    rng: Random
    root: Path
    has_own_validator: bool = False
    scores: list[str] = field(default_factory=lambda: ["1"])
    answers: list[str] = field(default_factory=list)
    # The tests of each folder that holds nothing else, without their endings.
    leaves: list[list[Path]] = field(default_factory=list)

    def chance(self, percent: int) -> bool:
        return self.rng.randrange(100) < percent

    def write(self, path: str | Path, text: str) -> None:
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)

    def write_yaml(self, path: str | Path, settings: Settings) -> None:
        if settings:
            self.write(path, json.dumps(settings) + "\n")

    def some_of(self, choices: dict[str, list[object]], percent: int) -> Settings:
        return {key: self.rng.choice(values) for key, values in choices.items() if self.chance(percent)}

    def flags(self) -> list[str]:
        return self.rng.choice(OWN_FLAGS if self.has_own_validator else DEFAULT_FLAGS)

    def add_test(self, stem: Path) -> None:
        answer = "yes 1" if self.has_own_validator else self.rng.choice(list(NEAR_MISSES)[: self.rng.randint(2, 4)])
        self.write(f"{stem}.in", f"{len(self.answers)}\n")
        self.write(f"{stem}.ans", f"{answer}\n")
        self.answers.append(answer)

    def add_tree(self, folder: Path, depth: int) -> list[Path]:
        """Fills a folder with tests and folders, and returns it with those below it."""
        folders = [folder]
        tests = []
        percent_of_folders = self.rng.choice([0, 50, 100, 100]) if depth else 0
        for name in self.rng.sample(NAMES, self.rng.randint(1, 3)):
            if self.chance(percent_of_folders):
                folders += self.add_tree(folder / name, depth - 1 if self.chance(30) else 0)
            else:
                self.add_test(folder / name)
                tests.append(folder / name)
        if len(folders) == 1:
            if self.leaves and self.chance(40):
                tests += self.link(self.rng.choice(self.leaves), folder)
            self.leaves.append(tests)
        return folders

    def link(self, tests: list[Path], folder: Path) -> list[Path]:
        """Repeats tests in a folder, before or after its own."""
        prefix = self.rng.choice("00z")
        for test in tests:
            for ending in (".in", ".ans"):
                (self.root / folder / f"{prefix}{test.name}{ending}").symlink_to(self.root / f"{test}{ending}")
        return [folder / f"{prefix}{test.name}" for test in tests]

    def add_data(self) -> list[Path]:
        samples = self.add_tree(Path("data/sample"), 0) if self.chance(75) else []
        return [Path("data"), *samples, *self.add_tree(Path("data/secret"), 2)]

    def behaviour(self, answer: str, percent_of_mistakes: int) -> str:
        is_mistaken = self.chance(percent_of_mistakes)
        if is_mistaken and self.chance(30):
            return "exit 1"
        if self.has_own_validator:
            word = self.rng.choice(["no", "maybe", "perhaps"]) if is_mistaken else "yes"
            return f"echo {word} {self.rng.choice(self.scores)}"
        return f"echo '{self.rng.choice(NEAR_MISSES[answer]) if is_mistaken else answer}'"

    def solutions(self) -> list[str]:
        """From one that is always right to one that seldom is. A test's second pass has its number plus 100."""
        scripts = []
        for percent in (0, 15, 35, 70):
            rows = [
                f"  {number + offset}) {self.behaviour(answer, percent)} ;;\n"
                for number, answer in enumerate(self.answers)
                for offset in (0, 100)
            ]
            start = '[ "$1" != crash ] || exit 1\n' * (percent == 15)
            scripts.append(f"read -r test\n{start}case $test in\n{''.join(rows)}esac\n")
        return scripts


def legacy_package(rng: Random, root: Path) -> list[str]:
    """Writes a package of the legacy version, and returns solutions for it."""
    draft = Draft(rng, root, has_own_validator=rng.random() < 0.6)
    is_scored = draft.chance(75)
    metadata: Settings = {"type": "scoring" if is_scored else "pass-fail"}
    if draft.has_own_validator:
        is_interactive = draft.chance(20)
        gives_scores = is_scored and draft.chance(50)
        metadata["validation"] = "custom" + " interactive" * is_interactive + " score" * gives_scores
        script = VALIDATOR.format(ask='echo "$test"' * is_interactive, then=WRITE_SCORE * gives_scores)
        draft.write("output_validators/check/check.sh", script)
        draft.scores = ["0", "2.5", "10", "10", "70", "-1"]
    if draft.chance(30):
        metadata["validator_flags"] = " ".join(draft.flags())
    if is_scored:
        old_keys: dict[str, list[object]] = {"objective": ["min"], "accept_score": [3], "on_reject": ["grade"]}
        metadata["grading"] = draft.some_of(old_keys, 7)
    has_grader = is_scored and draft.chance(20)
    if has_grader:
        draft.write("graders/weighted.sh", GRADER)

    has_usual_subtasks = is_scored and not has_grader and draft.chance(30)
    for folder in draft.add_data():
        if has_usual_subtasks:
            draft.write_yaml(folder / "testdata.yaml", usual_settings(draft, folder))
            continue
        choices: dict[str, list[object]] = {"on_reject": ["break", "continue", "continue"]}
        if is_scored:
            choices |= {"accept_score": [0, 2, 12.5, 30], "range": ["0 100", "-inf +inf", "0 10"]}
        if has_grader:
            choices["grading"] = ["custom", "default"]
        settings = draft.some_of(choices, 60)
        if is_scored and draft.chance(15):
            settings["reject_score"] = rng.choice([-1, 0, 0.5])
        if draft.chance(25):
            settings["output_validator_flags"] = " ".join(draft.flags())
        # Only `data` may ignore the samples, so the folders in it must not inherit its flags.
        if len(folder.parts) <= 2 or draft.chance(70):
            settings["grader_flags"] = grader_flags(draft, is_root=len(folder.parts) == 1)
        draft.write_yaml(folder / "testdata.yaml", settings)
    draft.write_yaml("problem.yaml", metadata)
    draft.write("problem_statement/problem.en.tex", "\\problemname{Drawn}\n")
    return draft.solutions()


def usual_settings(draft: Draft, folder: Path) -> Settings:
    """Those of subtasks that are passed or failed, where repeated tests may become dependencies."""
    verdict = draft.rng.choice(["first_error", "first_error", "worst_error"])
    if folder.name == "data":
        return {"on_reject": "continue", "grader_flags": "ignore_sample"}
    if folder.name == "secret":
        return {"grader_flags": f"{verdict} accept_if_any_accepted"}
    on_reject = draft.rng.choice(["break", "break", "continue"])
    return {"on_reject": on_reject, "grader_flags": f"{verdict} min", "accept_score": draft.rng.choice([10, 25])}


def grader_flags(draft: Draft, is_root: bool) -> str:
    flags = draft.rng.sample(["sum", "avg", "min", "min", "max"], draft.rng.choice([0, 1, 1, 1, 2]))
    flags += draft.rng.sample(["first_error", "first_error", "worst_error", "always_accept"], draft.rng.randint(0, 1))
    flags += ["accept_if_any_accepted"] * draft.chance(45)
    flags += ["ignore_sample"] * (is_root and draft.chance(60))
    draft.rng.shuffle(flags)
    return " ".join(flags)


def package_of_2025(rng: Random, root: Path) -> list[str]:
    """Writes a package of version 2025-09, and returns solutions for it. BAPCtools has no scores."""
    draft = Draft(rng, root, has_own_validator=rng.random() < 0.6)
    types = ["pass-fail"]
    if draft.has_own_validator:
        types += [word for word in ("interactive", "multi-pass") if draft.chance(25)]
        ask = 'echo "$test"' * ("interactive" in types)
        script = VALIDATOR.format(ask=ask, then=SECOND_PASS * ("multi-pass" in types))
        draft.write("output_validator/check.sh", script)

    def arguments() -> Settings:
        words = ["{{word}}" if word == "maybe" else word for word in draft.flags()]
        return draft.some_of({"output_validator_args": [words], "args": [[], [], ["crash"]]}, 70)

    for folder in draft.add_data():
        if draft.chance(40):
            draft.write_yaml(folder / "test_group.yaml", arguments())
    for test in sorted(root.glob("data/**/*.in")):
        if draft.chance(20):
            draft.write_yaml(test.with_suffix(".yaml"), arguments())
    metadata: Settings = {
        "problem_format_version": "2025-09",
        "name": "Drawn",
        "uuid": "00000000-0000-4000-8000-000000000000",
        "type": types,
        "constants": {"word": "maybe"},
        "limits": {"time_limit": 5},
    }
    draft.write_yaml("problem.yaml", metadata)
    draft.write("statement/problem.en.tex", "\\problemname{Drawn}\n")
    return draft.solutions()


def own_problem(rng: Random, root: Path, is_scored: bool) -> list[str]:
    """Writes a problem of casewright's, and returns solutions for it."""
    draft = Draft(rng, root, has_own_validator=rng.random() < 0.5)
    lines = ["version = 2", 'name = "drawn"', "limits = { time = 5, memory = 256 }"]
    if draft.has_own_validator:
        protocol = rng.choice(list(CHECKERS))
        gives_shares = is_scored and draft.chance(60)
        draft.write("check.sh", CHECKERS[protocol].format(share=SHARES[protocol] * gives_shares) + "\n")
        draft.scores = ["1", "1", "1", "0.5", "0.25"]
        lines.append(f'checker = {{ source = "check.sh", protocol = "{protocol}" }}')
    else:
        lines.append(f'checker = "{rng.choice(["tokens", "case-blind", "exact", "lines"])}"')
    names = ["samples"] * draft.chance(70) + ["a", "b", "c"][: rng.randint(1, 3)]
    for position, name in enumerate(names):
        for number in range(rng.randint(1, 3)):
            draft.add_test(Path(f"tests/{name}/{number}"))
        keys: Settings = {"name": name}
        if is_scored and name != "samples" and (name == "a" or draft.chance(85)):
            keys["points"] = rng.choice([10, 12.5, 40])
            keys["scoring"] = rng.choice(["min", "min", "sum"])
            keys["depends"] = [earlier for earlier in names[:position] if draft.chance(30)]
        if draft.has_own_validator and draft.chance(30):
            keys["checker_args"] = draft.flags()
        lines += ["[[groups]]", f'tests = [{{ files = "tests/{name}/*.in" }}]']
        lines += [f"{key} = {json.dumps(value)}" for key, value in keys.items()]
    draft.write("problem.toml", "\n".join(lines) + "\n")
    draft.write("statement.en.md", "Answer.\n")
    return draft.solutions()
