"""Has Hermes list a cron run that we ended as failed.

By itself, it takes any run that has a last message for a success.
"""

from __future__ import annotations

import sys
import threading
from typing import Protocol

# By job id, why its current run was ended.
_ended: dict[str, str] = {}
# The scheduler notes a run's result twice in a row on one thread, and names the job only the first time.
_noting = threading.local()
_lock = threading.Lock()
_wrapped: list[object] = []


class _Function(Protocol):
    def __call__(self, *args: object, **options: object) -> object: ...


def _marking(mark: _Function) -> _Function:
    def mark_job_run(*args: object, **options: object) -> object:
        _noting.why = why = _ended.pop(str(args[0]), None) if len(args) >= 3 else None
        return mark(args[0], False, why, *args[3:], **options) if why else mark(*args, **options)

    return mark_job_run


def _finishing(finish: _Function) -> _Function:
    def finish_execution(*args: object, **options: object) -> object:
        why, _noting.why = getattr(_noting, "why", None), None
        if why and "success" in options:
            options |= {"success": False, "error": why}
        return finish(*args, **options)

    return finish_execution


def fail_run(session_id: str, why: str) -> None:
    """A cron run's session is called `cron_JOB_DATE_TIME`. Releases without these functions are left alone."""
    scheduler = sys.modules.get("cron.scheduler")
    if scheduler is None or not session_id.startswith("cron_"):
        return
    with _lock:
        _ended[session_id.removeprefix("cron_").rsplit("_", 2)[0]] = why
        for name, wrap in (("mark_job_run", _marking), ("finish_execution", _finishing)):
            function = getattr(scheduler, name, None)
            if callable(function) and function not in _wrapped:
                _wrapped.append(wrap(function))
                setattr(scheduler, name, _wrapped[-1])
