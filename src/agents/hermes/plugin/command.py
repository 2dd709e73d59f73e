"""The slash command `/brake`. Hermes has checked who may use it before it calls us."""

from __future__ import annotations

import re
from collections import deque
from contextvars import ContextVar

from . import bridge, host
from .bridge import Json
from .resume import Resumer

TYPED = re.compile(r"/brake(?:\s+(.*))?", re.DOTALL)
BOT_MESSAGES = 32
FAILED = "Agent Brake did not answer. To find out why, run `brake doctor` on the machine that Hermes runs on."
ISOLATED = "/brake cannot tell one chat from another while plugins.isolation is set to host. Use VS Code or `brake`."
UNKNOWN_CHAT = "/brake cannot tell which chat this is. Use VS Code or `brake`."

# Hermes 0.20 tells a command nothing of the chat, but shows us each message first, in the same task.
_chat: ContextVar[str | None] = ContextVar("agent_brake_chat", default=None)


class Command:
    def __init__(self, launcher: str, ctx: object, resumer: Resumer) -> None:
        self._launcher = launcher
        self._ctx = ctx
        self._resumer = resumer
        self._is_gateway = False
        # The latest messages whose chat marks the sender as a bot. Hermes tells no other hook who wrote.
        self._bots_said: deque[tuple[str | None, str]] = deque(maxlen=BOT_MESSAGES)

    def pre_gateway_dispatch(self, hook: Json) -> None:
        self._is_gateway = True
        source = getattr(hook.get("event"), "source", None)
        platform = getattr(source, "platform", None)
        _chat.set(host.chat_named(getattr(platform, "value", platform), getattr(source, "chat_id", None)))
        message = (_chat.get(), str(getattr(hook.get("event"), "text", None) or "").strip())
        is_bot = getattr(source, "is_bot", False) is True
        if is_bot and message[1]:
            self._bots_said.append(message)
        elif not is_bot:
            # A person may use a bot's words, or be answered in one turn with it.
            self._bots_said = deque((said for said in self._bots_said if said[0] != message[0]), BOT_MESSAGES)

    def is_from_bot(self, chat: str | None, prompt: str) -> bool:
        """In a shared chat, Hermes puts the sender's name before a message."""
        return any(place == chat and prompt.strip().endswith(text) for place, text in list(self._bots_said))

    def run(self, words: str) -> str:
        if host.is_isolated():
            return ISOLATED
        chat = _chat.get() or host.current_chat()
        if self._is_gateway and not chat:
            return UNKNOWN_CHAT
        reply = bridge.ask(self._launcher, {"words": words, "chat": chat, "pid": host.pid()}, words=bridge.CHAT)
        session_id = reply.get("session")
        resumed = isinstance(session_id, str) and self._resumer.look_at(session_id)
        return str(reply.get("resumed" if resumed else "text") or FAILED)

    def can_be_typed(self) -> bool:
        return host.typed_ahead(self._ctx) is not None

    def is_at_hand(self, platform: object, chat: str | None) -> bool:
        """Whether those who read a session's messages can reply with `/brake`."""
        has_place = chat is not None or platform in ("tui", "desktop") or self.can_be_typed()
        return has_place and hasattr(self._ctx, "register_command") and not host.is_isolated()

    def run_typed_ahead(self) -> None:
        """During a hold, the command line would keep `/brake` waiting for the very turn that it is to release."""
        queue = host.typed_ahead(self._ctx)
        if queue is None:
            return
        with queue.mutex:
            commands = [typed for line in queue.queue if isinstance(line, str) and (typed := TYPED.fullmatch(line))]
            for typed in commands:
                queue.queue.remove(typed.string)
        for typed in commands:
            print(self.run(typed[1] or ""))
