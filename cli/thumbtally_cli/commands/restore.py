"""`thumbtally restore`."""

import sys
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from thumbtally_cli.commands.target import Data, Profile, Region, Stack, Target, apply_what_can_be
from thumbtally_cli.failure import Failure
from thumbtally_cli.terminal import counted, note, progress

if TYPE_CHECKING:
    from thumbtally_cli.restoring.restore import Plan, Restore


def restore(
    to: Annotated[str | None, Option(metavar="TIME", help="Take a stack back to this time, with its offset.")] = None,
    backup: Annotated[
        str | None, Option(metavar="ARN|DIR", help="A stack's DynamoDB backup, or a copy of a data folder.")
    ] = None,
    tenant: Annotated[str | None, Option(metavar="NAME", help="Restore only this tenant.")] = None,
    undelete: Annotated[
        bool, Option("--undelete", help="Also bring back what was deleted since. Erasures are repeated all the same.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would change, and change nothing.")] = False,
    yes: Annotated[bool, Option("--yes", help="Do not ask.")] = False,
    stack: Stack = None,
    region: Region = None,
    profile: Profile = None,
    data: Data = None,
) -> None:
    """Put the feedback back as it was, and repeat the erasures and deletions made since. Later votes are lost."""
    target = Target(stack, region, profile, data)
    if bool(to) == bool(backup) or (data and to):
        raise Failure("Give either --to TIME or --backup ARN with --stack, and --backup DIR with --data.")
    if not (yes or dry_run or sys.stdin.isatty()):
        raise Failure("A restore drops what was written since the backup. Give --yes, or see --dry-run first.")
    go_on = None if not (yes or dry_run) else not dry_run
    if data:
        records = _on_a_folder(target, Path(str(backup)), tenant, undelete, go_on)
    else:
        records = _on_a_stack(target, _past_instant(to) if to else str(backup), tenant, undelete, go_on)
    print("Nothing was changed." if records is None else f"Restored. Live records: {records:,}.")


def _on_a_stack(
    target: Target, source: datetime | str, tenant: str | None, undelete: bool, go_on: bool | None
) -> int | None:
    from thumbtally.privacy.sweeper import INDEX_LAG
    from thumbtally_cli.restoring.downtime import api_stopped
    from thumbtally_cli.restoring.restore import Restore
    from thumbtally_cli.restoring.table_copy import table_copy

    stack = target.deployed()
    with table_copy(stack, source, purpose=(tenant, undelete)) as copy:
        restoring = Restore(stack.services, copy, tenant, undelete, INDEX_LAG)
        if not _agreed(restoring.plan(), go_on):
            return None
        with api_stopped(stack, target.wait_seconds):
            _write(restoring)
    note("Checking the analytics. If this is interrupted, run `thumbtally verify`, and do not restore again.")
    return restoring.recount(target.wait_seconds)


def _on_a_folder(target: Target, backup: Path, tenant: str | None, undelete: bool, go_on: bool | None) -> int | None:
    from thumbtally_cli.local.folder_copy import folder_copy
    from thumbtally_cli.restoring.restore import Restore

    if target.data and backup.resolve() == target.data.resolve():
        raise Failure("--backup and --data name the same folder.")
    with target.local() as local, local.paused(), folder_copy(backup) as copy:
        restoring = Restore(local.services, copy, tenant, undelete, index_lag=0)
        if not _agreed(restoring.plan(), go_on):
            return None
        try:
            _write(restoring)
        except BaseException:
            note("The restore did not end. Run the same command again before you serve this folder.")
            raise
        apply_what_can_be(local)
        return restoring.recount(target.wait_seconds)


def _write(restoring: "Restore") -> None:
    with progress("Writing items") as advance:
        restoring.write(advance)


def _past_instant(text: str) -> datetime:
    """Elsewhere a time with no zone is UTC, but here some hours' error would cost that many hours of votes."""
    try:
        instant = datetime.fromisoformat(text)
    except ValueError:
        instant = None
    if instant is None or instant.tzinfo is None or instant > datetime.now(UTC):
        raise Failure(f"--to takes a past time with its offset, such as 2026-08-05T15:00Z, and got {text!r}.")
    return instant


def _agreed(plan: "Plan", go_on: bool | None) -> bool:
    """Shows the plan, and asks unless an option has answered."""
    from thumbtally_cli.restoring.copying import Effect
    from thumbtally_cli.restoring.removals import Carried

    for name, effects in (("Live records", plan.effects.records), ("Messages", plan.effects.messages)):
        returns, goes, changes = (effects[each] for each in (Effect.RETURNS, Effect.GOES, Effect.CHANGES))
        note(f"{name}: {returns:,} to bring back, {goes:,} to drop, {changes:,} to set back.")
    note(
        f"Repeated on the backup: {counted(plan.repeated[Carried.ERASURE], 'erasure')}, and the removal of "
        f"{counted(plan.repeated[Carried.CONVERSATION], 'conversation')} and "
        f"{counted(plan.repeated[Carried.RECORD], 'record')}."
    )
    for tenant, periods in plan.periods.items():
        days = " and ".join(f"{rule} {counted(days, 'day')}" for rule, days in periods.days.items())
        note(f"Retention of {tenant} holds, and was applied to the backup: {days}.")
    if plan.unrepeatable:
        note(
            f"{counted(plan.unrepeatable, 'removal')} that release 3302945 finished cannot be repeated. What they "
            "removed stays away, but for memberships: erase those people again."
        )
    return typer.confirm("Restore?", err=True) if go_on is None else go_on
