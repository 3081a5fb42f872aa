"""Counts the analytics again, because earlier releases counted them in other layouts.

Every tenant is counted, whatever layout it seems to have. The first release counted no answers, so a tenant that had
only answers shows no sign of it.
"""

from thumbtally_cli.migrations.context import Context
from thumbtally_cli.recovery.rebuild import rebuild


def run(context: Context) -> None:
    rebuild(context.services, context.wait_seconds)
