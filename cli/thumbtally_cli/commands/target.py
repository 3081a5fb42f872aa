"""The options by which a command names a deployed stack or a data folder, and opening what they name.

Only the commands that work on the tables themselves take these. The others go through the API.
"""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from thumbtally_cli.failure import Failure

if TYPE_CHECKING:
    from thumbtally.wiring import Services
    from thumbtally_cli.deployed import Deployed
    from thumbtally_cli.local.stack import LocalStack

STACK_WAIT_SECONDS = 30

Stack = Annotated[str | None, Option(metavar="NAME", help="A deployed CloudFormation stack.")]
Region = Annotated[str | None, Option(metavar="NAME", help="The stack's AWS region, if not your default one.")]
Profile = Annotated[str | None, Option(metavar="NAME", help="The AWS profile that reaches the stack.")]
Data = Annotated[Path | None, Option(metavar="DIR", help="A folder of `serve --data`, while no server holds it.")]


@dataclass(frozen=True)
class Target:
    """A stack or a folder."""

    stack: str | None
    region: str | None
    profile: str | None
    data: Path | None = None

    def __post_init__(self) -> None:
        if bool(self.stack) == bool(self.data):
            raise Failure("Give either --stack NAME or --data DIR.")
        if self.data and (self.region or self.profile):
            raise Failure("--region and --profile go with --stack, not with --data.")

    @property
    def wait_seconds(self) -> float:
        """How long writes in flight get to finish and to be counted. A folder has none in flight."""
        if self.stack:
            return STACK_WAIT_SECONDS
        return 0

    def deployed(self) -> "Deployed":
        from thumbtally_cli.deployed import Deployed

        assert self.stack
        return Deployed(self.stack, self.region, self.profile)

    @contextmanager
    def local(self, create: bool = False, migrates: bool = True) -> Iterator["LocalStack"]:
        """Opens the folder. What the functions log goes to standard error, apart from the command's output."""
        from thumbtally_cli.local.database import FILE_NAME
        from thumbtally_cli.local.stack import LocalStack

        assert self.data
        if not (create or (self.data / FILE_NAME).exists()):
            problem = "holds no Thumbtally data" if self.data.exists() else "does not exist"
            raise Failure(f"{self.data} {problem}. Name the folder that `thumbtally serve --data` was given.")
        with redirect_stdout(sys.stderr), LocalStack(self.data, migrates=migrates) as local:
            yield local

    @contextmanager
    def services(self, create: bool = False, settle: bool = False) -> Iterator["Services"]:
        """With `create` a missing folder is made, and with `settle` its pending stream records are applied first."""
        if self.stack:
            yield self.deployed().services
            return
        with self.local(create) as local:
            if settle:
                apply_pending_records(local)
            yield local.services


def apply_pending_records(local: "LocalStack") -> None:
    """A stream record that cannot be applied is passed over, since `verify` reports it and `rebuild` repairs it."""
    with suppress(Failure):
        local.settle(math.inf)
