"""Model requests and responses, in the shapes of the APIs that Hermes speaks."""

from __future__ import annotations

from dataclasses import dataclass
from types import SimpleNamespace

from .bridge import Json

SUMMARY_MARK = "[CONTEXT COMPACTION"
MARK_LENGTH = 300


@dataclass
class Note:
    """Text that we add to a message. Hermes does not store it, so it is added again to each later request."""

    text: str
    index: int
    mark: str


def _key(request: Json) -> str:
    return "messages" if "messages" in request else "input"


def messages_of(request: Json) -> list[Json]:
    messages = request.get(_key(request))
    return messages if isinstance(messages, list) else []


def text_of(value: object) -> str:
    """The words of a message, whether its content is a string or a list of parts."""
    if isinstance(value, list):
        return "".join(text_of(part) for part in value)
    if isinstance(value, dict):
        return "".join(text_of(value.get(field)) for field in ("text", "content", "output"))
    return value if isinstance(value, str) else ""


def summary_in(request: Json) -> str:
    """The latest summary that compaction left, or nothing."""
    spoken = (text_of(message) for message in reversed(messages_of(request)) if message.get("role") != "tool")
    return next((text for text in spoken if text.lstrip().startswith(SUMMARY_MARK)), "")


def _mark(message: Json) -> str:
    return str(message.get("tool_call_id") or message.get("call_id") or text_of(message)[:MARK_LENGTH])


def note_for_last(request: Json, text: str) -> Note:
    messages = messages_of(request)
    return Note(text, len(messages) - 1, _mark(messages[-1]))


def _with_text(message: Json, text: str) -> Json:
    """Within the message, since some providers refuse a user's message straight after a tool's."""
    field = "output" if "output" in message else "content"
    content = message.get(field)
    if not isinstance(content, list):
        return {**message, field: f"{content or ''}\n\n{text}"}
    kinds = [str(part.get("type", "")) for part in content if isinstance(part, dict)]
    kind = "input_text" if any(kind.startswith("input_") for kind in kinds) else "text"
    return {**message, field: [*content, {"type": kind, "text": text} if any(kinds) else {"text": text}]}


def with_notes(request: Json, notes: list[Note]) -> Json:
    """A note whose message was compacted away goes to the first message of the user's."""
    messages = list(messages_of(request))
    marks = [_mark(message) for message in messages]
    opening = next((i for i, message in enumerate(messages) if message.get("role") == "user"), len(messages) - 1)
    for note in notes:
        places = [i for i, mark in enumerate(marks) if mark == note.mark]
        distances = {i: abs(i - note.index) for i in places}
        place = min(places, key=distances.__getitem__, default=opening)
        messages[place] = _with_text(messages[place], note.text)
    return {**request, _key(request): messages}


def final_response(api_mode: object, text: str) -> SimpleNamespace | None:
    """What the provider would return for a last word, where we know the API's shape."""
    if api_mode == "chat_completions":
        message = SimpleNamespace(role="assistant", content=text, tool_calls=None)
        return SimpleNamespace(choices=[SimpleNamespace(index=0, message=message, finish_reason="stop")], usage=None)
    if api_mode == "anthropic_messages":
        return SimpleNamespace(content=[SimpleNamespace(type="text", text=text)], stop_reason="end_turn", usage=None)
    if api_mode == "codex_responses":
        part = SimpleNamespace(type="output_text", text=text)
        item = SimpleNamespace(type="message", role="assistant", status="completed", content=[part])
        return SimpleNamespace(output=[item], output_text=text, status="completed", usage=None)
    return None
