"""Judges a refusal against the cause that a shader's `; ERROR:` comment states."""

import re
from pathlib import Path

# What a crash leaves in the output of the plugin, of Rust or of LLVM.
CRASH = re.compile("internal error|panicked at|Stack dump|PLEASE submit a bug report")
# For each phrase of somebody else's description, the texts that our message must contain.
Causes = dict[str, list[str]]


class Failure(Exception):
    """The backend did wrong, or a shader's comments cannot be checked."""


def read_causes(path: str) -> Causes:
    """Each line is a phrase and one or more texts, with tabs between. `#` starts a comment line."""
    causes = {}
    for line in Path(path).read_text().splitlines():
        if line.strip() and not line.startswith("#"):
            phrase, *texts = (cell.strip() for cell in line.split("\t"))
            if not (phrase and texts and all(texts)):
                raise ValueError(f"{path}: expected a phrase, a tab and a text: {line}")
            causes[phrase] = texts
    return causes


def stated_causes(shader: str) -> list[str]:
    """The text of each `ERROR:` comment. There is none if the shader must compile."""
    stated = re.findall(r"^(?:;|//) ERROR\b:?(.*)", shader, re.MULTILINE)
    if not all(cause.strip() for cause in stated):
        raise Failure("an ERROR comment states no cause")
    return [cause.strip() for cause in stated]


def check_refusal(stated: list[str], message: str, causes: Causes) -> None:
    """The message must contain each stated cause, or what `causes` has for a phrase in it."""
    if CRASH.search(message):
        raise Failure(f"crashed: {message}")
    for cause in stated:
        rows = [texts for phrase, texts in causes.items() if phrase in cause]
        for text in [text for row in rows for text in row] or [cause]:
            if text not in message:
                raise Failure(f'refused, but the message lacks "{text}": {message}')
