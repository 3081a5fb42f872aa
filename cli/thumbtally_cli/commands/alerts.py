"""`thumbtally alerts`."""

from datetime import UTC, datetime, timedelta
from typing import Annotated

from typer import Argument, Option, Typer

from thumbtally.client import AlertPreview, Side
from thumbtally.model import instants
from thumbtally_cli.commands import options
from thumbtally_cli.commands.webhooks import filters_cell
from thumbtally_cli.display.stats_table import label, number, print_rows
from thumbtally_cli.failure import Failure
from thumbtally_cli.terminal import counted, note

alerts = Typer(no_args_is_help=True, help="Be told when the latest votes are worse than the two weeks before.")

_Hours = Annotated[int, Option(min=1, max=168, help="How many of the latest hours are compared.")]


@alerts.command()
def add(
    name: Annotated[str, Argument(metavar="NAME")],
    filters: options.Filters = None,
    hours: _Hours = 24,
    as_json: options.AsJson = False,
    url: options.Url = None,
    key: options.Key = None,
) -> None:
    """Add an alert, and print its id. It is on thumbs, unless a filter names another feedbackType."""
    chosen = options.filters_of(filters)
    with options.connect(url, key) as client:
        alert_id = client.create_alert(name, hours=hours, **chosen)
        options.note_if_nothing_matches(client, chosen)
        is_heard = any("alert.fired" in one.events and one.status != "disabled" for one in client.list_webhooks())
    if as_json:
        options.print_json({"alertId": alert_id})
    else:
        print(alert_id)
    if not is_heard:
        note("No webhook takes alert.fired, so it shows only on the dashboard. Add one with: thumbtally webhooks add")


@alerts.command("list")
def list_alerts(as_json: options.AsJson = False, url: options.Url = None, key: options.Key = None) -> None:
    """List the alerts, with their states."""
    with options.connect(url, key) as client:
        found = client.list_alerts()
    if as_json:
        options.print_json({"alerts": found})
    elif not found:
        note("There are no alerts.")
    else:
        rows = [
            [one.alert_id, label(one.name), one.state, _time(one.since), str(one.hours), filters_cell(one.filters)]
            for one in found
        ]
        print_rows(["id", "name", "state", "since (UTC)", "hours", "filters"], rows)
        for one in found:
            if one.last_error:
                note(f"{one.alert_id} could not be checked. {one.last_error}")


@alerts.command()
def preview(
    filters: options.Filters = None,
    hours: _Hours = 24,
    start: options.From = None,
    to: options.To = None,
    as_json: options.AsJson = False,
    url: options.Url = None,
    key: options.Key = None,
) -> None:
    """Show when such an alert would have fired, by default in the last 30 days, and how large a fall it can see."""
    chosen = options.filters_of(filters)
    try:
        last = instants.parse(to) if to else datetime.now(UTC)
        first = start or last - timedelta(days=30)
    except (ValueError, OverflowError):
        raise Failure("--to takes a date or a time in ISO 8601, such as 2026-08-05.") from None
    with options.connect(url, key) as client:
        found = client.preview_alert(first, to or last, hours=hours, **chosen)
        options.note_if_nothing_matches(client, chosen)
        if as_json:
            options.print_json(found)
            return
        _print_preview(found, is_rate=options.chosen_type(client, chosen).kind == "binary")


@alerts.command()
def remove(
    alert_id: Annotated[str, Argument(metavar="ALERT_ID")], url: options.Url = None, key: options.Key = None
) -> None:
    """Remove an alert."""
    with options.connect(url, key) as client:
        client.delete_alert(alert_id)
    note(f"Removed {alert_id}.")


def _time(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}"


def _print_preview(found: AlertPreview, is_rate: bool) -> None:
    def side(one: Side) -> str:
        return f"{number(one.mean, is_rate)} from {counted(one.raters, 'rater')}"

    rows = [
        [_time(one.at), _time(one.resolved_at) if one.resolved_at else "not yet", side(one.before), side(one.after)]
        for one in found.firings
    ]
    if rows:
        print_rows(["fired (UTC)", "resolved", "before", "after"], rows)
    print(f"It would have fired {counted(len(rows), 'time')} in {counted(found.hours_checked, 'hour')}.")
    if found.hours_with_too_few_raters:
        print(f"{found.hours_with_too_few_raters:,} of those had too few raters. A larger --hours gathers more.")
    if (fall := found.smallest_fall) is not None:
        print(f"At this traffic it sees a fall of over {f'{100 * fall:.1f} points' if is_rate else f'{fall:.3g}'}.")
