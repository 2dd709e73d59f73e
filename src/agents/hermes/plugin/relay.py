"""Forwards Hermes' events to `brake`, and carries out its replies. Every decision is made there."""

from __future__ import annotations

import json
import os
import sys
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from . import bridge, cron, host, shapes
from .bridge import Json
from .command import Command
from .resume import Resumer

Key = TypeVar("Key")
Value = TypeVar("Value")

# A gateway runs for months, so everything remembered here is bounded.
KEPT = 512
MAX_NOTES = 16
MAX_REPLY = 4000
# The gateway sends no message for this reply.
SILENCE = "NO_REPLY"
# The scheduler keeps a cron run's output that opens with this line, but does not deliver it.
CRON_SILENCE = "[SILENT]"
HELD = "Agent Brake is holding the agent. Answer in VS Code or `brake watch`"
# Side calls that belong to no session still count towards the day.
NO_SESSION = "side-calls"
REVIEW = "Review the conversation above"
HELD_ACTIVITY = "waiting for the user to answer Agent Brake"


@dataclass
class Session:
    started: bool = False
    platform: object = None
    # For a subagent, the session at the top of its chain of parents.
    root: str = ""
    chat: str | None = None
    # While a turn runs, tells Hermes that it is alive.
    report_activity: Callable[[str], object] | None = None
    # The responses that `brake` has not been told of.
    usage: list[Json] = field(default_factory=list)
    summary: str | None = None
    # Why its last turn could not begin.
    last_halt: str = ""
    # Text that has not reached the model yet.
    pending: list[str] = field(default_factory=list)
    notes: list[shapes.Note] = field(default_factory=list)


@dataclass
class Turn:
    opening: str = ""
    can_end: bool = False
    interrupted: bool = False
    # We started it, to go on after an answer.
    resumed: bool = False
    # The words of the model's latest response.
    reply: str | None = None
    # We ended it, or refused one of its calls.
    stopped: bool = False
    # Why it must not even begin, as for a parked job.
    halt: str = ""


def _remember(table: dict[Key, Value], key: Key, fresh: Value) -> Value:
    """The key's value, or else `fresh`. The least recently used is forgotten."""
    value = table[key] = table.pop(key, fresh)
    if len(table) > KEPT:
        del table[next(iter(table))]
    return value


def _text(reply: Json, key: str) -> list[str]:
    value = reply.get(key)
    return [value] if isinstance(value, str) and value else []


def _ending(reply: Json) -> str:
    """If the turn must end, its last message, which a person reads."""
    return "".join(_text(reply, "notice")) if reply.get("halt") else ""


class Relay:
    def __init__(self, launcher: str, facts: Json, resumer: Resumer, command: Command) -> None:
        self._resumer = resumer
        self._command = command
        self._launcher = launcher
        self._facts = facts
        self._lock = threading.RLock()
        self._sessions: dict[str, Session] = {}
        self._turns: dict[str, Turn] = {}
        self._calls: dict[str, object] = {}

    def _session(self, session_id: object) -> Session:
        with self._lock:
            return _remember(self._sessions, str(session_id), Session())

    def _turn(self, event: Json) -> Turn:
        with self._lock:
            return _remember(self._turns, str(event.get("turn_id")), Turn())

    def _take_pending(self, event: Json) -> str:
        with self._lock:
            session = self._session(event.get("session_id"))
            texts, session.pending = session.pending, []
        return "\n\n".join(texts)

    def _root_of(self, event: Json) -> str:
        own = str(event.get("session_id") or "")
        return self._session(own).root or own

    def _send(self, name: str, event: Json, **fields: object) -> Json:
        """Sends an event of the protocol that all our plugins speak, with what is particular to Hermes."""
        own, root = event.get("session_id"), self._root_of(event)
        turn = self._turn(event)
        session = self._session(root)
        session.chat = session.chat or host.current_chat()
        payload: Json = {
            "hook_event_name": name,
            "session_id": root,
            "subagent": own if own and own != root else None,
            "cwd": os.path.abspath(os.environ.get("TERMINAL_CWD") or "."),
            "pid": host.pid(),
            "chat": session.chat,
            "has_command": self._command.is_at_hand(session.platform, session.chat),
            "platform": session.platform,
            "opening": turn.opening,
            "resumed": turn.resumed,
            "can_end": turn.can_end,
            **self._facts,
        }
        if name in ("after-tool", "step", "turn-end", "end") and "usage" not in fields:
            with self._lock:
                sender = self._session(own)
                payload["usage"], sender.usage = sender.usage, []
        # Last, since the launcher looks for text of interest after the key `tool_input`.
        payload |= fields

        # The launcher may skip a gated event, so one that carries usage is not gated.
        gate, holds = name in ("before-tool", "step") and not payload.get("usage"), name == "step"
        hold = self._hold(session, self._session(event.get("session_id"))) if holds else None
        reply = bridge.ask(self._launcher, payload, words=(*bridge.HOOK, "--gate") if gate else bridge.HOOK, hold=hold)
        if session.platform == "cron" and (ending := _ending(reply)):
            cron.fail_run(root, ending)
            if reply.get("old_news"):
                return {**reply, "notice": f"{CRON_SILENCE}\n{ending}"}
        return reply

    def _hold(self, root: Session, own: Session) -> bridge.Hold:
        def tell() -> None:
            if self._command.can_be_typed():
                print(f"{HELD}, or here.\n{self._command.run('status')}")
            elif root.platform == "cli":
                print(f"{HELD}.", file=sys.stderr)

        def go_on() -> None:
            # A parent that waits for its subagent has a watchdog of its own.
            for report in {root.report_activity, own.report_activity}:
                if report:
                    report(HELD_ACTIVITY)
            self._command.run_typed_ahead()

        return bridge.Hold(tell, go_on)

    def standing_text(self, info: Json) -> str:
        return "".join(_text(self._send("standing-text", dict(info)), "context"))

    def subagent_start(self, event: Json) -> None:
        """A subagent counts against the limits of the session that started it."""
        parent = str(event.get("parent_session_id") or "")
        self._session(event.get("child_session_id")).root = self._session(parent).root or parent
        # The response that started it would otherwise be counted only once the subagent has finished.
        if self._session(parent).usage:
            self._report_calls({"session_id": parent, "turn_id": event.get("parent_turn_id")}, [])

    def pre_llm_call(self, event: Json) -> Json | None:
        session = self._session(event.get("session_id"))
        session.platform = event.get("platform")
        turn = self._turn(event)
        turn.opening = shapes.text_of(event.get("user_message"))[:200]
        turn.resumed = self._resumer.has_started(str(event.get("session_id")))
        texts = [] if session.started else _text(self._send("start", event), "context")
        session.started = True
        text = shapes.text_of(event.get("user_message"))
        from_bot = self._command.is_from_bot(host.current_chat(), text)
        reply = self._send("prompt", event, text=text, platform=session.platform, from_bot=from_bot)
        texts += _text(reply, "context")
        turn.halt = _ending(reply)
        turn.stopped = bool(turn.halt)
        # A bot would answer each notice of the stop, so the chat gets only the first.
        is_known, session.last_halt = turn.halt == session.last_halt, turn.halt
        if turn.halt and from_bot and is_known:
            turn.halt = SILENCE
        return {"context": "\n\n".join(texts)} if texts else None

    def post_api_request(self, event: Json) -> None:
        """Only this event has a response's tokens. They go along with the calls that follow."""
        content = getattr(event.get("assistant_message"), "content", None)
        self._turn(event).reply = content[:MAX_REPLY] if isinstance(content, str) else None
        if isinstance(usage := event.get("usage"), dict):
            with self._lock:
                session = self._session(event.get("session_id"))
                session.usage = [*session.usage, {**usage, "model": event.get("model")}][-KEPT:]

    def post_auxiliary_call(self, event: Json) -> None:
        """Compression, titles, vision and the like. They are reported at once, since no other event need follow."""
        # The aggregator's response is the turn's own, which `post_api_request` reports.
        if isinstance(usage := event.get("usage"), dict) and event.get("aux_task") != "moa_aggregator":
            sender = {"session_id": event.get("session_id") or NO_SESSION}
            self._send("after-tool", sender, side_call=True, usage=[{**usage, "model": event.get("model")}])

    def pre_tool_call(self, event: Json) -> Json | None:
        turn = self._turn(event)
        call = {"tool_name": event.get("tool_name"), "tool_input": event.get("args")}
        refusal = turn.halt or "".join(_text(self._send("before-tool", event, **call), "refuse"))
        if not refusal:
            return None
        turn.stopped = True
        return {"action": "block", "message": refusal}

    def post_tool_call(self, event: Json) -> None:
        """Both this and the transform report a call, in either order, and some calls reach only this."""
        if not event.get("session_id"):
            return
        call = f"{event.get('session_id')} {event.get('api_request_id')} {event.get('tool_call_id')}"
        first = object()
        with self._lock:
            if _remember(self._calls, call, first) is not first:
                del self._calls[call]
                return
        finished = {key: event.get(key) for key in ("args", "result", "status")}
        finished |= {"name": event.get("tool_name"), "response": event.get("api_request_id")}
        self._report_calls(event, [finished])

    def _report_calls(self, event: Json, calls: list[Json]) -> None:
        texts = _text(self._send("after-tool", event, calls=calls), "context")
        with self._lock:
            self._session(event.get("session_id")).pending += texts

    def transform_tool_result(self, event: Json) -> str | None:
        self.post_tool_call(event)
        result = event.get("result")
        if not isinstance(result, str) or not (text := self._take_pending(event)):
            return None
        try:
            # Hermes goes on to read a result that is JSON, so it must stay JSON.
            return json.dumps({**json.loads(result), "agent_brake": text}, ensure_ascii=False)
        except (ValueError, TypeError):
            return f"{result}\n\n{text}"

    def on_session_end(self, event: Json) -> None:
        self._send("turn-end", event, text=self._turn(event).reply, mute=True)
        session = self._session(event.get("session_id"))
        session.report_activity = None
        turn = self._turn(event)
        if turn.stopped and not turn.opening.startswith(REVIEW) and session.platform not in ("cron", "subagent"):
            self._resumer.wait_for_answer(str(event.get("session_id")), host.session_key())

    def on_session_finalize(self, event: Json) -> None:
        self._send("end", event)

    def before_request(self, request: Json, event: Json) -> tuple[Json, object]:
        """Holds an attended stop. Returns the request to send, or a response that ends the turn instead."""
        session, turn, mode = self._session(event.get("session_id")), self._turn(event), event.get("api_mode")
        session.report_activity = host.activity_reporter()
        turn.can_end = shapes.final_response(mode, "") is not None
        if turn.halt:
            return request, shapes.final_response(mode, turn.halt)
        if turn.interrupted:
            # A turn goes on after an interrupt only when the user has typed a correction.
            turn.interrupted = False
            typed = shapes.text_of(shapes.messages_of(request)[-1]).rpartition("\n\n")[2]
            session.pending += _text(self._send("prompt", event, text=typed), "context")
        try:
            reply = self._send("step", event)
        except bridge.InterruptedHoldError:
            turn.interrupted = True
            return request, shapes.final_response(mode, "Interrupted.")
        if (ending := _ending(reply)) and turn.can_end:
            turn.stopped = True
            return request, shapes.final_response(mode, ending)
        session.pending += _text(reply, "context")
        summary = shapes.summary_in(request)
        if session.summary not in (None, summary) and summary:
            session.notes = [note for note in session.notes if not note.text.startswith("BRAKE SYSTEM")]
            session.pending[:0] = _text(self._send("start", event), "context")
        session.summary = summary
        if text := self._take_pending(event):
            session.notes = [*session.notes, shapes.note_for_last(request, text)][-MAX_NOTES:]
        return shapes.with_notes(request, session.notes) if session.notes else request, None
