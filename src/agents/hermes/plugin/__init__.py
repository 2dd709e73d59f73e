"""Agent Brake's plugin for Hermes Agent. `brake connect hermes` installs it."""

from __future__ import annotations

import json
import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Protocol

from .bridge import Json
from .relay import Relay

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


def register(ctx: Context) -> None:
    try:
        settings = json.loads(Path(__file__).with_name("settings.json").read_text(encoding="utf-8"))
        relay = Relay(settings["launcher"], settings["texts"])
    except Exception:
        logger.warning("Agent Brake's plugin cannot read its settings: run `brake connect hermes`", exc_info=True)
        return

    for handler in (
        relay.pre_llm_call,
        relay.post_api_request,
        relay.pre_tool_call,
        relay.post_tool_call,
        relay.transform_tool_result,
        relay.on_session_end,
        relay.on_session_finalize,
    ):
        ctx.register_hook(handler.__name__, _never_raising(handler))

    def execute(request: Json, next_call: Callable[[Json], object], **event: object) -> object:
        try:
            request, response = relay.before_request(request, event)
        except Exception:
            logger.warning("Agent Brake's plugin failed, and let the request through", exc_info=True)
            response = None
        return next_call(request) if response is None else response

    # Older releases lack these two. Without the second, a stop refuses tool calls instead of ending the turn.
    if add_section := getattr(ctx, "register_system_prompt_section", None):
        add_section("agent-brake", _never_raising(relay.standing_text))
    if add_middleware := getattr(ctx, "register_middleware", None):
        add_middleware("llm_execution", execute)
