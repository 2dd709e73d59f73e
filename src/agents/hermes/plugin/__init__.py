"""Agent Brake's plugin for Hermes Agent. `brake connect hermes` installs it."""

from __future__ import annotations

import json
import logging
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from . import host
from .bridge import Json
from .command import Command
from .relay import Relay
from .resume import Resumer

logger = logging.getLogger(__name__)


class Callback(Protocol):
    def __call__(self, info: Mapping[str, object] | None = None, /, **event: object) -> object: ...


class Context(Protocol):
    def register_hook(self, event: str, callback: Callback, /) -> object: ...


def _never_raising(handler: Callable[[Json], object]) -> Callback:
    """Later releases of Hermes block a tool whose hook raises."""

    def callback(info: Mapping[str, object] | None = None, /, **event: object) -> object:
        try:
            return handler({**(info or {}), **event})
        except Exception:
            logger.warning("Agent Brake's plugin failed, and let the agent go on", exc_info=True)
            return None

    return callback


def _add_middleware(add: Callable[[str, object], object], relay: Relay, *, gates_tools: bool) -> None:
    def ask_model(request: Json, next_call: Callable[[Json], object], **event: object) -> object:
        try:
            request, response = relay.before_request(request, event)
        except Exception:
            logger.warning("Agent Brake's plugin failed, and let the request through", exc_info=True)
            response = None
        return next_call(request) if response is None else response

    def run_tool(args: Json, next_call: Callable[[Json], object], **event: object) -> object:
        refusal = _never_raising(relay.pre_tool_call)(args=args, **event)
        if not isinstance(refusal, dict):
            return next_call(args)
        return json.dumps({"error": refusal.get("message")}, ensure_ascii=False)

    add("llm_execution", ask_model)
    if gates_tools:
        add("tool_execution", run_tool)


def _launcher_here(recorded: str) -> str:
    """A host and a container may share this plugin, which names the launcher of the one that connected last."""
    usual = Path("~/.agent-brake/bin/brake").expanduser()
    return str(usual) if not os.access(recorded, os.F_OK) and os.access(usual, os.F_OK) else recorded


def register(ctx: Context) -> None:
    try:
        settings = json.loads(Path(__file__).with_name("settings.json").read_text(encoding="utf-8"))
        launcher = _launcher_here(settings["launcher"])
        resumer = Resumer(launcher, ctx)
        command = Command(launcher, ctx, resumer)
        facts = {**settings["texts"], "has_section": hasattr(ctx, "register_system_prompt_section")}
        relay = Relay(launcher, facts, resumer, command)
    except Exception:
        logger.warning("Agent Brake's plugin cannot read its settings: run `brake connect hermes`", exc_info=True)
        return

    # Older releases have no middleware, and an isolated plugin cannot call on from one. Without it, a stop refuses
    # tool calls instead of ending the turn.
    add_middleware = None if host.is_isolated() else getattr(ctx, "register_middleware", None)
    gates_in_middleware = add_middleware is not None and host.blocks_parallel_calls()
    for handler in (
        relay.subagent_start,
        relay.pre_llm_call,
        relay.post_api_request,
        *([] if gates_in_middleware else [relay.pre_tool_call]),
        relay.post_tool_call,
        relay.transform_tool_result,
        relay.on_session_end,
        relay.on_session_finalize,
        *([] if host.is_isolated() else [command.pre_gateway_dispatch]),
    ):
        ctx.register_hook(handler.__name__, _never_raising(handler))
    if not host.watch_side_calls(_never_raising(relay.post_auxiliary_call)):
        ctx.register_hook("post_auxiliary_call", _never_raising(relay.post_auxiliary_call))
    if add_middleware:
        _add_middleware(add_middleware, relay, gates_tools=gates_in_middleware)
    if add_section := getattr(ctx, "register_system_prompt_section", None):
        add_section("agent-brake", _never_raising(relay.standing_text))
    if add_command := getattr(ctx, "register_command", None):
        words = "[status|answer TEXT|continue|stop|pause]"
        add_command("brake", command.run, "See and answer Agent Brake's stops", words)
