"""Runs `brake hook hermes`. Whatever goes wrong, the reply is empty, which blocks nothing."""

from __future__ import annotations

import importlib
import json
import subprocess
import tempfile
import time
from collections.abc import Callable

Json = dict[str, object]

# Under the 30 s after which later releases of Hermes block the tool.
QUICK_SECONDS = 15.0
# A hold ends by itself long before this.
HOLD_SECONDS = 86_400.0
POLL_SECONDS = 0.2
NOTICE_SECONDS = 2.0


class InterruptedHoldError(Exception):
    """The user interrupted Hermes, or typed to it, while it was held."""


def _is_interrupted() -> bool:
    try:
        return bool(importlib.import_module("tools.interrupt").is_interrupted())
    except Exception:
        return False


def _wait(process: subprocess.Popen[bytes], on_held: Callable[[], None] | None) -> bytes:
    started = time.monotonic()
    noticed = False
    while True:
        try:
            return process.communicate(timeout=POLL_SECONDS)[0]
        except subprocess.TimeoutExpired:
            waited = time.monotonic() - started
            if waited > (HOLD_SECONDS if on_held else QUICK_SECONDS):
                raise
            if on_held and _is_interrupted():
                raise InterruptedHoldError from None
            if on_held and waited > NOTICE_SECONDS and not noticed:
                noticed = True
                on_held()


def ask(launcher: str, payload: Json, *, gate: bool = False, on_held: Callable[[], None] | None = None) -> Json:
    """Only a call with `on_held` may take long. That is called once, when the wait has become noticeable."""
    command = [launcher, "hook", "hermes", *(["--gate"] if gate else [])]
    try:
        # A file, since a pipe cannot be written to across several timed waits.
        with tempfile.TemporaryFile() as stdin:
            stdin.write(json.dumps(payload, default=str).encode())
            stdin.seek(0)
            process = subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        with process:
            try:
                reply: object = json.loads(_wait(process, on_held) or b"{}")
            finally:
                process.kill()
    except InterruptedHoldError:
        raise
    except Exception:
        return {}
    return reply if isinstance(reply, dict) else {}
