"""The options of the commands that speak HTTP."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated, Any

from pydantic import BaseModel
from typer import Option

from thumbtally.client import ApiError, Client, FeedbackType
from thumbtally.client.connection import LOCAL_URL
from thumbtally.model.feedback_types import THUMBS
from thumbtally.model.records import SCALAR_FIELDS
from thumbtally_cli.failure import Failure
from thumbtally_cli.importing.names import Names
from thumbtally_cli.terminal import note

Url = Annotated[str | None, Option(envvar="THUMBTALLY_URL", help="The API's address.", show_default=LOCAL_URL)]
Key = Annotated[str | None, Option(envvar="THUMBTALLY_KEY", help="A secret key, sk_...")]
From = Annotated[str | None, Option("--from", metavar="TIME", help="The first day or instant, in ISO 8601.")]
To = Annotated[str | None, Option(metavar="TIME", help="The last day or instant; it is included.")]
TimeZone = Annotated[str | None, Option(metavar="NAME", help="Whose days these are.", show_default="UTC")]
Filters = Annotated[
    list[str] | None,
    Option(
        "--filter",
        metavar="NAME=VALUE",
        help="A record's field, reason, tag, minValue, maxValue, hasReason or selfReported. Can be repeated.",
    ),
]
AsJson = Annotated[bool, Option("--json", help="Print the API's answer.")]

_FIELDS = Names([*SCALAR_FIELDS, "reason", "tag"])
_FILTERS = Names([*SCALAR_FIELDS, "reason", "tag", "minValue", "maxValue", "hasReason", "selfReported"])
_REPEATABLE = ("reason", "tag")

REFUSALS_OF_A_FIGURE = (400, 422, 503)
"""For a type that has no such figure, a query that would read too much, and a tenant that awaits its rebuild."""


def print_json(document: object) -> None:
    """An answer is printed with the fields that the API gave, and no others."""
    print(json.dumps(document, indent=2, default=as_sent))


def as_sent(answer: BaseModel) -> dict[str, Any]:
    return answer.model_dump(mode="json", by_alias=True, exclude_unset=True)


@contextmanager
def connect(url: str | None, key: str | None) -> Iterator[Client]:
    if not key:
        raise Failure("A key is needed: give --key, or set THUMBTALLY_KEY.")
    with Client(url, key) as client:
        try:
            yield client
        except ApiError as error:
            if error.status == 401:
                raise Failure("The server does not accept this key; check --key or THUMBTALLY_KEY.") from error
            raise


def note_if_nothing_matches(client: Client, chosen: dict[str, Any]) -> None:
    """A mistyped filter on a webhook or an alert would otherwise only be noticed by its silence."""
    if chosen:
        with suppress(ApiError):
            if next(client.iter_feedback(**chosen, limit=1), None) is None:
                note("No stored record passes these filters. Check their spelling and letter case; a thumb is 1 or 0.")


def chosen_type(client: Client, chosen: dict[str, Any]) -> FeedbackType:
    """The type that a figure with these filters is about."""
    name = chosen.get("feedbackType", THUMBS.name)
    return next((one for one in client.iter_types() if one.name == name), FeedbackType(name=name, defined=False))


def field(option: str, spelling: str, known: Names = _FIELDS) -> str:
    if name := known.find(spelling):
        return name
    meant = known.nearest(spelling)
    raise Failure(f"{option}: {spelling!r} is no field to filter or group by{f'; try {meant}' if meant else ''}.")


def field_value(name: str, text: str) -> str | float:
    """As in the API's queries, value=3 is the number and value="3" the string."""
    try:
        value = json.loads(text, parse_constant=str) if name == "value" else text
    except ValueError:
        return text
    return value if type(value) in (str, int, float) else text


def filters_between(start: str | None, end: str | None, zone: str | None, filters: list[str] | None) -> dict[str, Any]:
    """The client's filters for --from, --to, --time-zone and --filter."""
    return {"from_": start, "to": end, "time_zone": zone, **filters_of(filters)}


def filters_of(filters: list[str] | None) -> dict[str, Any]:
    """The client's filters for --filter."""
    chosen: dict[str, Any] = {}
    for given in filters or ():
        spelling, equals, text = given.partition("=")
        if not equals:
            raise Failure(f"--filter takes NAME=VALUE, such as modelId=gpt-5, and got {given!r}.")
        name = field("--filter", spelling, _FILTERS)
        if name in _REPEATABLE:
            chosen.setdefault(name, []).append(text)
        elif name in chosen:
            raise Failure(f"--filter names {name} twice, and only tag and reason take several values.")
        else:
            chosen[name] = field_value(name, text)
    return chosen


def with_filter(chosen: dict[str, Any], name: str, text: str) -> dict[str, Any]:
    """The filters, narrowed to the records in which a field has one value."""
    if name in _REPEATABLE:
        return {**chosen, name: [*chosen.get(name, []), text]}
    return {**chosen, name: field_value(name, text)}
