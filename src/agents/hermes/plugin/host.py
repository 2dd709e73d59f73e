"""What we need of Hermes beyond its plugin API. Any of it may be missing in a release, and then reads as nothing."""

from __future__ import annotations

import asyncio
import dataclasses
import functools
import hashlib
import importlib
import inspect
import logging
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from queue import Queue

# These block every parallel tool call that arrives while a plugin's `pre_tool_call` is still running.
BLOCKS_PARALLEL_CALLS = re.compile(r"0\.21\.[0-3](?!\d)")


def _call(module: str, name: str, *args: object) -> object:
    """Hermes has loaded these modules wherever they have anything to tell."""
    function = getattr(sys.modules.get(module), name, None)
    return function(*args) if callable(function) else None


def is_isolated() -> bool:
    """With `plugins.isolation: host` we run in a child of Hermes, and only plain data passes between the two."""
    return os.environ.get("HERMES_PLUGIN_HOST_PROCESS") == "1"


def pid() -> int:
    return os.getppid() if is_isolated() else os.getpid()


def blocks_parallel_calls() -> bool:
    # Later releases work their version out when asked, which takes time and may fail.
    version = getattr(sys.modules.get("hermes_cli"), "__dict__", {}).get("__version__")
    return BLOCKS_PARALLEL_CALLS.match(str(version)) is not None


def activity_reporter() -> Callable[[str], object] | None:
    """Tells the watchdog of the turn on this thread that it is alive. From 0.21 on, ten silent minutes end a turn."""
    agent = _call("agent.subagent_lifecycle", "get_active_subagent_parent")
    report = getattr(agent, "_touch_activity", None)
    return report if callable(report) else None


def _side_call(response: object, task: object, provider: object) -> dict[str, object]:
    """In the form of the event `post_auxiliary_call`."""
    usage = importlib.import_module("agent.usage_pricing").normalize_usage(
        getattr(response, "usage", None), provider=provider
    )
    context = _call("agent.aux_accounting", "get_accounting_context")
    counts = {name: count for name, count in dataclasses.asdict(usage).items() if isinstance(count, int)}
    session = context[1] if isinstance(context, tuple) else None
    return {"session_id": session, "aux_task": task, "model": getattr(response, "model", None), "usage": counts}


def watch_side_calls(report: Callable[[dict[str, object]], object]) -> bool:
    """In a release without the hook for side calls, wraps the function that notes their usage. Says if it did."""
    hooks = getattr(sys.modules.get("hermes_cli.plugins"), "VALID_HOOKS", None)
    if hooks is None or "post_auxiliary_call" in hooks or is_isolated():
        return False
    try:
        accounting = importlib.import_module("agent.aux_accounting")
        # Plugins can be loaded again, and a call must still be reported once.
        record = getattr(accounting.record_aux_usage, "without_agent_brake", accounting.record_aux_usage)
    except (ImportError, AttributeError):
        return False

    @functools.wraps(record)
    def record_and_report(response: object, task: object = None, *args: object, **route: object) -> object:
        try:
            report(_side_call(response, task, route.get("provider")))
        except Exception:
            logging.getLogger(__name__).warning("Agent Brake's plugin could not count a side call", exc_info=True)
        return record(response, task, *args, **route)

    vars(record_and_report)["without_agent_brake"] = record
    vars(accounting)["record_aux_usage"] = record_and_report
    return True


def _session_variable(name: str) -> str:
    return str(_call("gateway.session_context", "get_session_env", f"HERMES_{name}") or "")


def session_key() -> str:
    """By which the gateway knows the conversation on this thread."""
    return _session_variable("SESSION_KEY")


def chat_named(platform: object, chat_id: object) -> str | None:
    """A hash, since an id may be a phone number. Each profile has its own users, so its chats are its own."""
    if not platform or not chat_id:
        return None
    name = f"{Path(__file__).parent} {platform} {chat_id}"
    return hashlib.sha256(name.encode()).hexdigest()[:16]


def current_chat() -> str | None:
    """The chat that the turn on this thread answers in, or that its job reports to."""
    job = chat_named(_session_variable("CRON_AUTO_DELIVER_PLATFORM"), _session_variable("CRON_AUTO_DELIVER_CHAT_ID"))
    return job or chat_named(_session_variable("SESSION_PLATFORM"), _session_variable("SESSION_CHAT_ID"))


def typed_ahead(ctx: object) -> Queue[object] | None:
    """What has been typed at the interactive command line, which looks at a slash command only between turns."""
    cli = getattr(getattr(ctx, "_manager", None), "_cli_ref", None)
    queue = getattr(cli, "_pending_input", None)
    return queue if isinstance(queue, Queue) else None


def start_turn(ctx: object, message: str, key: str) -> bool:
    """Returns whether Hermes has taken the message. `key` names a gateway's conversation, and is empty elsewhere."""
    inject = getattr(ctx, "inject_message", None)
    if inject is None:
        return False
    if not key:
        return bool(inject(message))
    if "session_key" in inspect.signature(inject).parameters:
        return bool(inject(message, session_key=key))
    return _may_start_chat_turn() and _wake_chat(message, key)


def _may_start_chat_turn() -> bool:
    """The user's choice in config.yaml, which Hermes itself checks from 0.20.1 on."""
    setting = _call("hermes_cli.config", "load_config")
    for name in ("plugins", "entries", "agent-brake", "allow_gateway_injection"):
        setting = setting.get(name) if isinstance(setting, dict) else None
    return setting is True


def _wake_chat(message: str, key: str) -> bool:
    """Before 0.20.1 a plugin cannot write to a chat, so we wake it as a finished background process does."""
    gateway = _call("gateway.run", "_gateway_runner_ref")
    wake, loop = getattr(gateway, "_inject_watch_notification", None), getattr(gateway, "_gateway_loop", None)
    if wake is None or loop is None:
        return False
    # `/brake` runs on that same loop, so waiting for the result would freeze the gateway.
    asyncio.run_coroutine_threadsafe(wake(message, {"session_key": key}), loop)
    return True
