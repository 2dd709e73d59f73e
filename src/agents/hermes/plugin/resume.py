"""Starts the next turn when the user answers a stop that has ended the last one."""

from __future__ import annotations

import logging
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from . import bridge, host

logger = logging.getLogger(__name__)

POLL_SECONDS = 1.0


@dataclass
class Waiting:
    session_key: str
    # Our log of the session, and its size when `brake` was last asked. Nothing is decided unless that changes.
    log: Path | None = None
    size: int | None = None


def _size_of(file: Path | None) -> int | None:
    try:
        return file.stat().st_size if file else None
    except OSError:
        return None


class Resumer:
    def __init__(self, launcher: str, ctx: object) -> None:
        self._launcher = launcher
        self._ctx = ctx
        self._lock = threading.Lock()
        self._waiting: dict[str, Waiting] = {}
        self._is_watching = False
        self._sent: set[str] = set()

    def wait_for_answer(self, session_id: str, session_key: str) -> None:
        with self._lock:
            self._waiting[session_id] = Waiting(session_key)
            if not self._is_watching:
                self._is_watching = True
                threading.Thread(target=self._watch, name="agent-brake", daemon=True).start()

    def has_started(self, session_id: str) -> bool:
        """Whether the turn that starts now is one that we asked for. It says so once."""
        started = session_id in self._sent
        self._sent.discard(session_id)
        return started

    def look_at(self, session_id: str) -> bool:
        """Returns whether Hermes has taken a message that sets the session to work again."""
        with self._lock:
            waiting = self._waiting.get(session_id)
            if waiting is None:
                return session_id in self._sent
            waiting.size = _size_of(waiting.log)
            reply = bridge.ask(self._launcher, {"resume": session_id}, words=bridge.CHAT)
            if isinstance(log := reply.get("watch"), str):
                waiting.log = Path(log)
                return False
            del self._waiting[session_id]
            message = reply.get("message")
            return isinstance(message, str) and self._send(session_id, waiting.session_key, message)

    def _send(self, session_id: str, session_key: str, message: str) -> bool:
        self._sent.add(session_id)
        try:
            if host.start_turn(self._ctx, message, session_key):
                return True
        except Exception:
            logger.warning("Agent Brake could not start a turn, so the answer waits for the next", exc_info=True)
        self._sent.discard(session_id)
        return False

    def _watch(self) -> None:
        while True:
            time.sleep(POLL_SECONDS)
            with self._lock:
                waiting = list(self._waiting.items())
                self._is_watching = bool(waiting)
            if not waiting:
                return
            for session_id, known in waiting:
                if known.size is None or known.size != _size_of(known.log):
                    self.look_at(session_id)
