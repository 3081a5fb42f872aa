"""The SQLite database that holds the local tables, their streams and the stack's secrets.

It is in memory, or it is the one file of a data folder, which `thumbtally serve --data` names.
"""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from thumbtally.errors import Unavailable
from thumbtally_cli.failure import Failure

FILE_NAME = "thumbtally.sqlite3"
FORMAT_VERSION = 5
"""A release refuses a folder with a higher number. Raise it whenever an earlier release would misread the folder."""

_BYTES_FOR_A_VOTE = 128 * 1024
_DISK_FAULTS = {
    sqlite3.SQLITE_FULL: "is full",
    sqlite3.SQLITE_IOERR: "gave an I/O error, as it does when it is over its quota or failing",
    sqlite3.SQLITE_READONLY: "is read-only",
}


class _TransactionAborted(BaseException):
    """Carries an SQLite error past code that catches every `Exception`."""

    def __init__(self, error: sqlite3.Error) -> None:
        self.error = error


@contextmanager
def abort_transaction_on_error() -> Iterator[None]:
    """Wraps SQL that moto runs inside a transaction, so that an SQLite error ends the whole transaction.

    moto would catch the error and continue with the next action. SQLite has rolled the transaction back by then, so
    that action would be stored alone.
    """
    try:
        yield
    except sqlite3.Error as error:
        raise _TransactionAborted(error) from None


class Database:
    def __init__(self, folder: Path | None) -> None:
        if folder is None:
            self._connection = _connect(":memory:")
        else:
            self._connection = _open_folder(folder)
        self._lock = threading.Lock()
        with self.transaction() as sql:
            # The format is raised before anything else changes, so an earlier release refuses a half-migrated folder.
            sql.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
            sql.execute("CREATE TABLE IF NOT EXISTS secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL)")
            sql.execute("CREATE TABLE IF NOT EXISTS owed_rewrite (owed INTEGER PRIMARY KEY)")
            self.needs_rewrite = sql.execute("SELECT 1 FROM owed_rewrite").fetchone() is not None
            """True if text was removed since the last rewrite. The file records it too, in case of a crash."""

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Admits one thread at a time, and stores all of the block's writes or none."""
        with self._lock, _disk_faults_as_unavailable(), self._connection as sql:
            sql.execute("BEGIN")
            try:
                yield sql
            except _TransactionAborted as aborted:
                raise aborted.error from None

    def secret(self, name: str, initial_value: str) -> str:
        """Returns the secret of this name. If there is none yet, it stores and returns `initial_value`."""
        with self.transaction() as sql:
            sql.execute("INSERT OR IGNORE INTO secrets VALUES (?, ?)", (name, initial_value))
            [value] = sql.execute("SELECT value FROM secrets WHERE name = ?", (name,)).fetchone()
        return str(value)

    def require_free_space(self) -> None:
        """Raises `Unavailable` if a vote would not fit. It tries a write, since a quota does not show as free space."""
        with self.transaction() as sql:
            sql.execute("CREATE TABLE IF NOT EXISTS trial_write (bytes BLOB)")
            sql.execute("INSERT INTO trial_write VALUES (zeroblob(?))", (_BYTES_FOR_A_VOTE,))
        with self.transaction() as sql:
            sql.execute("DELETE FROM trial_write")

    def note_removal(self) -> None:
        """Empties the write-ahead log, which still holds the removed text, and records that a rewrite is needed."""
        with self._lock, _disk_faults_as_unavailable():
            self.needs_rewrite = True
            self._connection.execute("INSERT OR IGNORE INTO owed_rewrite VALUES (1)")
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def rewrite(self) -> None:
        """Writes the whole file again, which drops the stray copies that SQLite leaves when it moves rows."""
        with self._lock, _disk_faults_as_unavailable():
            self._connection.execute("VACUUM")
            self._connection.execute("DELETE FROM owed_rewrite")
            self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self.needs_rewrite = False

    def close(self) -> None:
        if self.needs_rewrite:
            # If the disk has no space for the rewrite, the next start tries again.
            with suppress(Unavailable):
                self.rewrite()
        with self._lock:
            self._connection.close()


@contextmanager
def _disk_faults_as_unavailable() -> Iterator[None]:
    """Every handler answers `Unavailable` with a 503 in its own API's shape, so no handler needs to know of disks."""
    try:
        yield
    except sqlite3.OperationalError as error:
        # The lowest byte is SQLite's primary result code. The higher bytes only add detail.
        primary_code = error.sqlite_errorcode & 0xFF
        if primary_code not in _DISK_FAULTS:
            raise
        fault = _DISK_FAULTS[primary_code]
        raise Unavailable(f"The disk that holds the data folder {fault}. Mend that, then try again.") from error


def _connect(target: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(target, timeout=0, isolation_level=None, check_same_thread=False, cached_statements=1024)


def _open_folder(folder: Path) -> sqlite3.Connection:
    """Creates the folder and its file if need be, and locks the file against other processes."""
    file = folder / FILE_NAME
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.touch(mode=0o600)
    except OSError as error:
        raise Failure(f"Cannot keep data in {folder}: {error.strerror}.") from error

    with ExitStack() as cleanup_on_error:
        try:
            sql = _connect(file)
            cleanup_on_error.callback(sql.close)
            # In this mode SQLite keeps the lock until the connection closes or the process dies.
            sql.execute("PRAGMA locking_mode = EXCLUSIVE")
            sql.executescript("BEGIN EXCLUSIVE; COMMIT")
            _refuse_newer_format(sql, folder)
            # FULL syncs the log at each commit, so that a power cut loses nothing that was acknowledged.
            sql.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Failure(f"{folder} is in use by another thumbtally process. Stop that one first.") from error
            raise Failure(f"Cannot open {file}: {error}.") from error
        cleanup_on_error.pop_all()
    return sql


def _refuse_newer_format(sql: sqlite3.Connection, folder: Path) -> None:
    [version] = sql.execute("PRAGMA user_version").fetchone()
    if version > FORMAT_VERSION:
        raise Failure(
            f"{folder} has data format {version}, and this release reads up to {FORMAT_VERSION}. "
            "Upgrade Thumbtally to open it."
        )
