"""`thumbtally webhooks`."""

from typing import Annotated, Any

from typer import Argument, Option, Typer

from thumbtally.model.notifications import WebhookFormat
from thumbtally_cli.commands import options
from thumbtally_cli.display.stats_table import label, print_rows
from thumbtally_cli.failure import Failure
from thumbtally_cli.terminal import note

webhooks = Typer(no_args_is_help=True, help="Post new feedback and alerts to a URL, or to Slack.")

_Id = Annotated[str, Argument(metavar="WEBHOOK_ID")]


@webhooks.command()
def add(
    target: Annotated[str, Argument(metavar="URL", help="Where to post.")],
    events: Annotated[
        list[str] | None,
        Option(
            "--event",
            metavar="TYPE",
            help="Can be repeated. There are also feedback.removed and feedback.reviewed.",
            show_default="feedback.added, alert.fired, alert.resolved",
        ),
    ] = None,
    filters: options.Filters = None,
    format: Annotated[WebhookFormat | None, Option(show_default="slack for hooks.slack.com, else json")] = None,
    include_text: Annotated[bool, Option("--include-text", help="Also send comments, prompts and answers.")] = False,
    delay: Annotated[
        int, Option(min=0, max=600, metavar="SECONDS", help="Hold each vote, and drop it if it is replaced meanwhile.")
    ] = 0,
    as_json: options.AsJson = False,
    url: options.Url = None,
    key: options.Key = None,
) -> None:
    """Add a webhook, and print its id and its signing secret."""
    chosen = options.filters_of(filters)
    with options.connect(url, key) as client:
        made = client.create_webhook(
            target, events=events or None, format=format, include_text=include_text, delay_seconds=delay, **chosen
        )
        options.note_if_nothing_matches(client, chosen)
    if as_json:
        options.print_json(made)
        return
    print(made.webhook_id, made.secret, sep="\t")
    note(f"The secret is shown only this once. Try the webhook with: thumbtally webhooks test {made.webhook_id}")


@webhooks.command("list")
def list_webhooks(as_json: options.AsJson = False, url: options.Url = None, key: options.Key = None) -> None:
    """List the webhooks, with their status and last error."""
    with options.connect(url, key) as client:
        found = client.list_webhooks()
    if as_json:
        options.print_json({"webhooks": found})
    elif not found:
        note("There are no webhooks.")
    else:
        rows = [
            [
                *(one.webhook_id, one.status, label(one.url), one.format, ", ".join(one.events)),
                *(filters_cell(one.filters), f"{one.skipped:,}"),
                f"{one.last_error_at:%Y-%m-%d %H:%M} UTC: {label(one.last_error)}" if one.last_error else "",
            ]
            for one in found
        ]
        print_rows(["id", "status", "url", "format", "events", "filters", "skipped", "last error"], rows)


@webhooks.command("test")
def send_test(webhook_id: _Id, url: options.Url = None, key: options.Key = None) -> None:
    """Post a test event at once. Exits with 1 unless it is delivered."""
    with options.connect(url, key) as client:
        outcome = client.test_webhook(webhook_id)
    if not outcome.delivered:
        raise Failure(f"Not delivered. {outcome.error}")
    print(f"Delivered. The receiver answered {outcome.status}.")


@webhooks.command()
def remove(webhook_id: _Id, url: options.Url = None, key: options.Key = None) -> None:
    """Remove a webhook. Events that were waiting are not sent."""
    with options.connect(url, key) as client:
        client.delete_webhook(webhook_id)
    note(f"Removed {webhook_id}.")


def filters_cell(filters: dict[str, Any]) -> str:
    pairs = ((name, one) for name, given in filters.items() for one in (given if isinstance(given, list) else [given]))
    return " ".join(f"{name}={label(one, quoted=name == 'value')}" for name, one in pairs)
