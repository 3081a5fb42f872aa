"""Counts again each tenant whose analytics an earlier release counted in another layout."""

from thumbtally_cli.migrations.context import Context
from thumbtally_cli.recovery.rebuild import upgrade_analytics


def run(context: Context) -> None:
    upgrade_analytics(context.services, context.wait_seconds)
