"""Runs seeded random trials, and keeps the shortest shader of each kind of finding."""

import argparse
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections import Counter
from multiprocessing.connection import Connection, wait
from pathlib import Path

from oracle.llvm import PREFIX
from oracle.refusals import Failure

from .trials import FAMILY, KINDS, Disputed, add_to_corpus, comments, generate, judge

HANG_SECONDS = 60
# The shares of the mutants that must give a container, and one whose values the oracle can check.
LEAST_COMPILED = 0.35
LEAST_AGREED = 0.1
# The others add flags and attributes, which change what a shader means.
DELTAS = "instructions,simplify-conditionals-true,simplify-cfg,operands-skip,global-variables,functions"
# The outcome of a trial, and for a finding, the report.
Verdict = tuple[str, str]


def serve(pipe: Connection) -> None:
    """Judges each shader, or trial to generate, that it is sent. A crash or hang ends it."""
    while trial := pipe.recv():
        signal.alarm(HANG_SECONDS)
        try:
            text = trial if isinstance(trial, str) else generate(*trial)
            pipe.send(text)
            verdict = judge(text), ""
        except Disputed as dispute:
            verdict = "disputed", str(dispute)
        except Failure as failure:
            verdict = "FAILED", str(failure)
        except Exception:  # noqa: BLE001 (a fault of these tools is a finding too)
            verdict = "FAILED", "\n".join(reversed(traceback.format_exc().splitlines()))
        signal.alarm(0)
        pipe.send(verdict)


class Worker:
    """A process that keeps LLVM, the plugin, the validator and lavapipe loaded."""

    def __init__(self) -> None:
        self.text = ""
        self.start()

    def start(self) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        self.process = multiprocessing.Process(
            target=serve, args=(theirs,), daemon=True
        )
        self.process.start()
        theirs.close()

    def verdict(self) -> Verdict | None:
        """Takes one message. Each trial sends its text, and then its verdict."""
        try:
            message = self.pipe.recv()
        except EOFError:
            self.process.join()
            status = self.process.exitcode
            self.start()
            if not self.text:
                # LLVM's own verifier crashes on a few broken mutants, before the plugin sees them.
                return "undefined", ""
            return (
                "FAILED",
                "hang" if status == -signal.SIGALRM else f"crash with status {status}",
            )
        if isinstance(message, str):
            self.text = message
            return None
        return message[0], message[1]

    def judge(self, text: str) -> Verdict:
        self.text = text
        self.pipe.send(text)
        while not (verdict := self.verdict()):
            pass
        return verdict


def signature(report: str) -> str:
    """What findings of one kind have in common."""
    lines = [
        line for line in report.splitlines() if not line.endswith("Validation failed.")
    ]
    line = (
        " ".join(lines[:2])
        if "Function: " in lines[0] and "error" not in lines[0]
        else lines[0]
    )
    return re.sub(r"(['`]).*?\1| has .*|[%@][\w.]+|\d+", "", line)[:110]


def shortfalls(tally: Counter[str]) -> list[str]:
    """A refusal passes, so a backend that refused every mutant would otherwise have no finding."""
    judged = tally.total() - tally["undefined"]
    if judged < FAMILY:
        return []
    floors = [
        ("compiled", tally["compiled"] + tally["agreed"], LEAST_COMPILED),
        ("had their values checked", tally["agreed"], LEAST_AGREED),
    ]
    return [
        f"fuzz: only {count} of {judged} mutants {what}, expected at least {share:.0%}"
        for what, count, share in floors
        if count < share * judged
    ]


def campaign(kind: str, count: int, options: argparse.Namespace) -> tuple[int, int]:
    """Runs until `count` trials have been judged. One with no defined meaning does not count."""
    tally: Counter[str] = Counter()
    findings: dict[str, tuple[int, str, str]] = {}
    workers, started = [Worker() for _ in range(options.jobs)], time.monotonic()
    # Each worker takes whole families of mutants, since it caches their ancestor.
    step = options.jobs * FAMILY
    numbers = {
        worker: (
            first + n
            for first in range(i * FAMILY, sys.maxsize, step)
            for n in range(FAMILY)
        )
        for i, worker in enumerate(workers)
    }
    idle = workers.copy()
    busy: list[Worker] = []
    while True:
        while (
            idle
            and tally.total() - tally["undefined"] + len(busy) < count
            and time.monotonic() - started < options.seconds
        ):
            busy.append(worker := idle.pop())
            trial = (kind, options.seed, next(numbers[worker]))
            worker.text = ""
            worker.pipe.send(trial)
        if not busy:
            break
        ready = wait([worker.pipe for worker in busy])
        for worker in [worker for worker in busy if worker.pipe in ready]:
            if verdict := worker.verdict():
                busy.remove(worker)
                idle.append(worker)
                tally[verdict[0]] += 1
                if report := verdict[1]:
                    seen, text, shown = findings.get(
                        signature(report), (0, worker.text, report)
                    )
                    shortest = (
                        (worker.text, report)
                        if len(worker.text) < len(text)
                        else (text, shown)
                    )
                    findings[signature(report)] = (seen + 1, *shortest)
    for worker in workers:
        worker.pipe.send(None)
        worker.process.join()
    for number, (seen, text, report) in enumerate(
        sorted(findings.values(), reverse=True)
    ):
        options.out.mkdir(parents=True, exist_ok=True)
        (path := options.out / f"{kind}-{options.seed}-{number}.ll").write_text(text)
        print(
            f"{path} ({seen} times):",
            *(line[:240] for line in report.splitlines()[:3]),
            sep="\n  ",
        )
    outcomes = ", ".join(f"{n} {outcome}" for outcome, n in sorted(tally.items()))
    print(
        f"fuzz: {kind}, seed {options.seed}, {time.monotonic() - started:.0f} s: {outcomes}",
        flush=True,
    )
    # The translator and the driver have faults of their own, but few.
    failed = tally["FAILED"] + tally["disputed"] * (
        tally["disputed"] > 1 + tally.total() / 200
    )
    passed = tally.total() - tally["undefined"] - failed
    for shortfall in shortfalls(tally) if kind == "mutants" else []:
        print(shortfall)
        failed += 1
    return passed, failed


def reduce(path: Path) -> None:
    """Writes FILE.min.ll. llvm-reduce asks a worker, through two pipes, about each candidate."""
    text, out, worker = path.read_text(), path.with_suffix(".min.ll"), Worker()
    if not (report := worker.judge(text)[1]):
        sys.exit(f"{path} does not fail")

    def answer(folder: str) -> None:
        while True:
            candidate = Path(Path(folder, "ask").read_text().strip()).read_text()
            # llvm-reduce drops comments.
            found = worker.judge(comments(text) + candidate)[1]
            Path(folder, "tell").write_text(
                str(int(not found or signature(found) != signature(report)))
            )

    with tempfile.TemporaryDirectory() as folder:
        os.mkfifo(f"{folder}/ask")
        os.mkfifo(f"{folder}/tell")
        threading.Thread(target=answer, args=(folder,), daemon=True).start()
        script = 'echo "$1" >"$0/ask"; read -r status <"$0/tell"; exit "$status"'
        test = [
            "--test=/bin/sh",
            *(f"--test-arg={word}" for word in ("-c", script, folder)),
        ]
        command = [
            f"{PREFIX}/bin/llvm-reduce",
            *test,
            f"--delta-passes={DELTAS}",
            str(path),
            f"-o={out}",
        ]
        subprocess.run(command, check=True, capture_output=True)
    out.write_text(comments(text) + out.read_text())
    print(out)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument(
        "--lowered",
        type=int,
        default=0,
        help="programs to run on the CPU before and after lowering",
    )
    parser.add_argument(
        "--programs",
        type=int,
        default=0,
        help="programs to optimise, compile and run on lavapipe",
    )
    parser.add_argument(
        "--mutants",
        type=int,
        default=0,
        help="mutants of IR and root signatures to compile",
    )
    parser.add_argument(
        "--seconds",
        type=float,
        default=float("inf"),
        help="the most time for each kind; alone, runs all three",
    )
    parser.add_argument(
        "--corpus",
        type=Path,
        nargs="+",
        default=[],
        metavar="FILE",
        help="IR files that half of the mutants come from",
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--out", type=Path, default=Path("target/fuzz"), help="the folder for findings"
    )
    parser.add_argument(
        "--replay",
        type=Path,
        nargs="+",
        default=[],
        metavar="FILE",
        help="judge findings again",
    )
    parser.add_argument(
        "--reduce", type=Path, metavar="FILE", help="shrink a finding with llvm-reduce"
    )
    options = parser.parse_args()
    if options.reduce:
        reduce(options.reduce)
        return 0
    if options.replay:
        verdicts = [Worker().judge(path.read_text()) for path in options.replay]
        for path, verdict in zip(options.replay, verdicts, strict=True):
            print(f"{path}:", *verdict)
        return int(any(report for _, report in verdicts))
    counts = {kind: count for kind in KINDS if (count := getattr(options, kind))}
    if not counts and options.seconds == float("inf"):
        parser.error("give a number of trials, or --seconds")
    if "DXV" not in os.environ and set(counts) != {"lowered"}:
        print("fuzz: DXV is not set, so containers are not validated")
    for path in options.corpus:
        add_to_corpus(path.read_text())
    counts = counts or dict.fromkeys(KINDS, sys.maxsize)
    results = [campaign(kind, count, options) for kind, count in counts.items()]
    passed, failed = map(sum, zip(*results, strict=True))
    print(f"fuzz: {passed} passed, {failed} failed")
    return int(failed > 0)


sys.exit(main())
