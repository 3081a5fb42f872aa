"""The sample chat's backend. It does a host's two jobs: record each answer, and give the page a ticket for it."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from random import choice
from typing import Any
from uuid import uuid4
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import httpx
from pydantic import ValidationError, field_validator
from pydantic_core import to_json
from werkzeug import Request, Response
from werkzeug.utils import send_file

from thumbtally.client import Client, Recorder
from thumbtally.model.limits import Content, Model, Name, PathId
from thumbtally_cli.demo.script import EXCHANGES
from thumbtally_cli.demo.votes import MODEL_QUALITY

VISITOR = "demo-visitor"
PAGE = Path(__file__).with_name("page")
FILES = {"/demo": "index.html", "/demo/": "index.html", "/demo/chat.js": "chat.js", "/demo/chat.css": "chat.css"}


class Turn(Model):
    id: PathId
    question: Content
    answer: Content
    model: Name
    agent: Name
    ticket: str = ""


class Question(Model):
    """The page keeps the chat, and sends all of it with each question."""

    conversation: PathId
    turns: tuple[Turn, ...] = ()
    text: Content
    instead_of: Content | None = None

    @field_validator("text")
    @classmethod
    def _is_not_blank(cls, text: str) -> str:
        if not text.strip():
            raise ValueError("is blank")
        return text


@dataclass(frozen=True)
class Host:
    client: Client
    recorder: Recorder

    def respond(self, request: Request) -> Response | None:
        match request.method, request.path:
            case "GET", path if path in FILES:
                return send_file(PAGE / FILES[path], request.environ)
            case "GET", "/demo/suggestions":
                return _json([exchange.prompt for exchange in EXCHANGES])
            case "POST", "/demo/messages":
                question = Question.model_validate_json(request.get_data())
                turn = self._record(question.conversation, question.turns, _answered(question))
                earlier = [self._with_new_ticket(question.conversation, one) for one in question.turns]
                return _json([*earlier, turn])
        return None

    def _record(self, conversation: str, earlier: Iterable[Turn], turn: Turn) -> Turn:
        """Returns the turn with its ticket."""
        history = []
        for one in earlier:
            history.append({"role": "user", "content": one.question})
            history.append({"role": "assistant", "content": one.answer, "id": one.id, **_attribution(one)})
        history.append({"role": "user", "content": turn.question})
        with self.recorder.answer(conversation, VISITOR, history, id=turn.id, **_attribution(turn)) as answer:
            ticket = answer.ticket
            answer.write(turn.answer)
        return turn.model_copy(update={"ticket": ticket})

    def _with_new_ticket(self, conversation: str, turn: Turn) -> Turn:
        """A restart with --memory forgets the key that signed the turn's last ticket."""
        ticket = self.client.ticket(conversation, turn.id, VISITOR)
        return turn.model_copy(update={"ticket": ticket})


def with_chat(app: WSGIApplication, key: str) -> WSGIApplication:
    url, transport = "http://127.0.0.1", httpx.WSGITransport(app)
    host = Host(Client(url, key, transport=transport), Recorder(url, key, transport=transport))

    def route(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            response = host.respond(Request(environ))
        except ValidationError:
            response = _json({"error": "A question needs a conversation id, and some text of at most 256 KB."}, 400)
        return (response or app)(environ, start_response)

    return route


def _answered(question: Question) -> Turn:
    nearest = max(EXCHANGES, key=lambda exchange: SequenceMatcher(None, question.text[:200], exchange.prompt).ratio())
    answer = choice([text for text in (nearest.good, nearest.bad) if text != question.instead_of])
    model = choice(list(MODEL_QUALITY))
    return Turn(id=uuid4().hex, question=question.text, answer=answer, model=model, agent=nearest.agent)


def _attribution(turn: Turn) -> dict[str, Any]:
    return {"model_id": turn.model, "entity_name": turn.agent, "entity_version_id": "v14"}


def _json(body: object, status: int = 200) -> Response:
    return Response(to_json(body), status, content_type="application/json")
