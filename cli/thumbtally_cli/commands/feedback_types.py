"""`thumbtally types`."""

from typing import Annotated

from typer import Argument, Option, Typer

from thumbtally.client import FeedbackType
from thumbtally.model.feedback_types import Kind
from thumbtally.model.limits import PATH_ID
from thumbtally_cli.commands import options
from thumbtally_cli.display.stats_table import label, print_rows
from thumbtally_cli.failure import Failure

types = Typer(no_args_is_help=True, help="List and define feedback types.")


@types.command("list")
def list_types(as_json: options.AsJson = False, url: options.Url = None, key: options.Key = None) -> None:
    """List the types that are built in, defined, or merely seen in records."""
    with options.connect(url, key) as client:
        found = list(client.iter_types())
    if as_json:
        options.print_json({"types": found, "nextCursor": None})
    else:
        _print_types(found)


@types.command()
def define(
    name: Annotated[str, Argument(metavar="NAME")],
    kind: Annotated[Kind, Option(help="binary is 1 or 0.")],
    least: Annotated[float | None, Option("--min", help="A number's least value.")] = None,
    most: Annotated[float | None, Option("--max", help="A number's greatest value.")] = None,
    integer: Annotated[bool, Option("--integer", help="Whole numbers only.")] = False,
    categories: Annotated[
        list[str] | None, Option("--category", metavar="LABEL", help="Give it for each of 2 to 20 labels.")
    ] = None,
    higher_is_better: Annotated[bool | None, Option("--higher-is-better/--lower-is-better")] = None,
    open_to_users: Annotated[
        bool | None, Option("--open-to-users/--closed-to-users", help="Whether a user token may give it.")
    ] = None,
    description: Annotated[str | None, Option(metavar="TEXT")] = None,
    as_json: options.AsJson = False,
    url: options.Url = None,
    key: options.Key = None,
) -> None:
    """Define a type. Given again, the whole definition can widen the range, add labels or change the rest."""
    if not PATH_ID.fullmatch(name):
        raise Failure("A type's name is 1 to 200 of A-Z a-z 0-9 . _ : @ = + ~ -")
    with options.connect(url, key) as client:
        defined = client.define_type(
            name,
            kind,
            min=least,
            max=most,
            integer=integer or None,
            categories=categories or None,
            higher_is_better=higher_is_better,
            open_to_users=open_to_users,
            description=description,
        )
    if as_json:
        options.print_json({"type": defined})
    else:
        _print_types([defined])


def _print_types(found: list[FeedbackType]) -> None:
    print_rows(["name", "kind", "values", "better", "open to users", "description"], [_cells(one) for one in found])


def _cells(one: FeedbackType) -> list[str]:
    match one.kind:
        case None:
            return [label(one.name), "not defined"]
        case "binary":
            values = "1 or 0"
        case "number":
            values = f"{'integers ' if one.integer else ''}{one.min} to {one.max}"
        case "category":
            values = label(", ".join(one.categories or ()))
    better = "" if one.kind == "category" else "higher" if one.higher_is_better else "lower"
    description = one.description or ("Built in" if one.built_in else "")
    return [label(one.name), one.kind, values, better, "yes" if one.open_to_users else "no", label(description)]
