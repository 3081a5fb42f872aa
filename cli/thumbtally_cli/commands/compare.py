"""`thumbtally compare`."""

from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from thumbtally.client import ApiError, Client, Decision
from thumbtally_cli.commands import options
from thumbtally_cli.commands.report import note_left_out
from thumbtally_cli.display.decision import print_decision
from thumbtally_cli.display.stats_table import label, print_table
from thumbtally_cli.terminal import note


def compare(
    a: Annotated[str | None, Argument(metavar="A")] = None,
    b: Annotated[str | None, Argument(metavar="B")] = None,
    by: Annotated[
        str | None, Option(metavar="FIELD", help="The field of which A and B are values.", show_default="modelId")
    ] = None,
    split: Annotated[str | None, Option(metavar="TIME", help="Instead of A and B: before and after this.")] = None,
    start: options.From = None,
    to: options.To = None,
    time_zone: options.TimeZone = None,
    filters: options.Filters = None,
    as_json: options.AsJson = False,
    url: options.Url = None,
    key: options.Key = None,
) -> None:
    """Say which of two models, prompts or periods is rated better, counting each rater once."""
    chosen = options.filters_between(start, to, time_zone, filters)
    if split is not None and (a, b, by) == (None, None, None):
        with options.connect(url, key) as client:
            _before_and_after(client, split, chosen, as_json)
    elif split is None and a is not None and b is not None:
        field = options.field("--by", "modelId" if by is None else by)
        with options.connect(url, key) as client:
            _two_values(client, field, a, b, chosen, as_json)
    else:
        raise BadParameter("give A and B, or else --split TIME with no --by.")


def _before_and_after(client: Client, split: str, chosen: dict[str, Any], as_json: bool) -> None:
    decision = client.decide(split=split, **chosen)
    if as_json:
        options.print_json({"decision": decision})
    else:
        print_decision(decision, options.chosen_type(client, chosen), label(split), "before", "after")
        note_left_out(decision)


def _two_values(client: Client, by: str, a: str, b: str, chosen: dict[str, Any], as_json: bool) -> None:
    decision = _decision_unless_refused(client, by, a, b, chosen)
    if as_json:
        options.print_json({"decision": decision})
        return
    counts_a = client.analytics(**options.with_filter(chosen, by, a))
    counts_b = client.analytics(**options.with_filter(chosen, by, b))
    if decision:
        print_decision(decision, options.chosen_type(client, chosen), by, label(a), label(b))
        print("\nCounting every vote, which describes the votes and decides nothing:\n")
    print_table([by], [([label(a)], counts_a.totals), ([label(b)], counts_b.totals)])
    if decision:
        note_left_out(decision)
    for name, counts in ((a, counts_a), (b, counts_b)):
        if not decision:
            note_left_out(counts)
        if not counts.totals.count:
            note(f"No vote has {by} {name!r}; `thumbtally report --group-by {by}` lists the values.")


def _decision_unless_refused(client: Client, by: str, a: str, b: str, chosen: dict[str, Any]) -> Decision | None:
    try:
        return client.decide(by, options.field_value(by, a), options.field_value(by, b), **chosen)
    except ApiError as error:
        if error.status not in (422, 503):
            raise
        note(f"There is no decision. {error}")
        return None
