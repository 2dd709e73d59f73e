"""Runs `brake hook hermes`. Whatever goes wrong, the reply is empty, which blocks nothing."""

from __future__ import annotations

import importlib
import json
import logging
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from typing import NamedTuple

Json = dict[str, object]

logger = logging.getLogger(__name__)

# Under the 30 s after which later releases of Hermes block the tool.
QUICK_SECONDS = 15.0
# A hold ends by itself long before this.
HOLD_SECONDS = 86_400.0
POLL_SECONDS = 0.2
NOTICE_SECONDS = 2.0
ENDING_SECONDS = 2.0
HOOK = ("hook", "hermes")
CHAT = ("plugin-chat",)


class Hold(NamedTuple):
    """What to do once a wait has become noticeable, and then at each poll."""

    begin: Callable[[], None]
    go_on: Callable[[], None]


class InterruptedHoldError(Exception):
    """The user interrupted Hermes, or typed to it, while it was held."""


def _is_interrupted() -> bool:
    try:
        return bool(importlib.import_module("tools.interrupt").is_interrupted())
    except Exception:
        return False


def _wait(process: subprocess.Popen[bytes], hold: Hold | None) -> bytes:
    started = time.monotonic()
    noticed = False
    while True:
        try:
            return process.communicate(timeout=POLL_SECONDS)[0]
        except subprocess.TimeoutExpired:
            waited = time.monotonic() - started
            if waited > (HOLD_SECONDS if hold else QUICK_SECONDS):
                raise
            if hold and _is_interrupted():
                raise InterruptedHoldError from None
            if hold and waited > NOTICE_SECONDS:
                try:
                    (hold.go_on if noticed else hold.begin)()
                except Exception:
                    logger.warning("Agent Brake's plugin failed during a hold, which goes on", exc_info=True)
                noticed = True


def _start(launcher: str, words: tuple[str, ...], payload: Json) -> subprocess.Popen[bytes]:
    command: str | list[str] = [launcher, *words]
    flags = 0
    if sys.platform == "win32":
        # Python would leave a path with an & unquoted for cmd.exe, and a Hermes without a console would open one.
        command = " ".join([f'"{launcher}"', *words])
        flags = subprocess.CREATE_NO_WINDOW
    # `brake` refuses to close a stop for an agent, and knows Hermes' commands by this variable.
    env = {**os.environ, "HERMES_SESSION_ID": "", "BRAKE_FOR_USER": "1"} if words == CHAT else None
    # A file, since a pipe cannot be written to across several timed waits.
    with tempfile.TemporaryFile() as stdin:
        stdin.write(json.dumps(payload, default=str).encode())
        stdin.seek(0)
        return subprocess.Popen(
            command, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env, creationflags=flags
        )


def _end(process: subprocess.Popen[bytes]) -> bytes:
    """Returns what the hook had printed.

    On Windows this kills cmd.exe alone, and a held hook leaves when it sees that. Closing its pipe would wait for it.
    """
    process.kill()
    try:
        return process.communicate(timeout=ENDING_SECONDS)[0]
    except subprocess.TimeoutExpired:
        return b""


def _parse(output: bytes) -> Json:
    try:
        reply: object = json.loads(output)
    except ValueError:
        return {}
    return reply if isinstance(reply, dict) else {}


def _reply_of(process: subprocess.Popen[bytes], hold: Hold | None) -> Json:
    try:
        return _parse(_wait(process, hold))
    except InterruptedHoldError:
        # An answer that came with the interrupt has been taken, and would be lost.
        if "context" in (reply := _parse(_end(process))):
            return reply
        raise
    except BaseException:
        _end(process)
        raise


def ask(launcher: str, payload: Json, *, words: tuple[str, ...] = HOOK, hold: Hold | None = None) -> Json:
    """Only a call with a `hold` may take long."""
    try:
        return _reply_of(_start(launcher, words, payload), hold)
    except InterruptedHoldError:
        raise
    except Exception:
        return {}
