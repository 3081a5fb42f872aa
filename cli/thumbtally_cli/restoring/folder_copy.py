"""Opens a temporary copy of a backed-up data folder, so that a restore can read it and leave the backup unchanged."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from thumbtally.privacy.markers import MarkerWriter
from thumbtally.storage.feedback.store import FeedbackStore
from thumbtally_cli.failure import Failure
from thumbtally_cli.local.aws import client_of
from thumbtally_cli.local.database import FILE_NAME, Database
from thumbtally_cli.local.dynamodb import DynamoDB
from thumbtally_cli.local.template import read_template


@contextmanager
def folder_copy(backup: Path) -> Iterator[FeedbackStore]:
    """Yields the copy's feedback table. A local stack must be open."""
    if not (backup / FILE_NAME).is_file():
        raise Failure(f"{backup} holds no Thumbtally data. Name a copy of the folder that `serve --data` was given.")
    with tempfile.TemporaryDirectory() as temporary_folder:
        # The pattern also takes SQLite's write-ahead log, which holds the latest writes after a crash.
        for file in backup.glob(f"{FILE_NAME}*"):
            shutil.copyfile(file, Path(temporary_folder, file.name))
        try:
            database = Database(Path(temporary_folder))
        except Failure as error:
            # The user knows only the backup's path.
            message = str(error).replace(temporary_folder, str(backup))
            raise Failure(message) from error
        with closing(database):
            tables = DynamoDB(database, read_template().tables, on_change=lambda *_: None)
            yield FeedbackStore(client_of(tables), "FeedbackTable", MarkerWriter)
