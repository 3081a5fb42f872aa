"""Where an export goes."""

import io
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from thumbtally_cli.terminal import printable


class _Screen(io.StringIO):
    """Nobody imports from a terminal, so here users' text is made safe at the cost of being exact."""

    def isatty(self) -> bool:
        return True

    def write(self, text: str) -> int:
        return sys.stdout.write(printable(text.replace("\r\n", "\n")))


@contextmanager
def open_output(path: Path | None) -> Iterator[TextIO]:
    """A file appears whole or not at all. Standard output, a device or a pipe is written as rows come."""
    if path is None or str(path) in ("-", "/dev/stdout"):
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield _Screen() if sys.stdout.isatty() else sys.stdout
    elif path.exists() and not path.is_file():
        with path.open("w", encoding="utf-8", newline="") as device:
            yield device
    else:
        with _replacing(path.resolve()) as file:
            yield file


@contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    draft = path.with_name(f".thumbtally-{secrets.token_hex(4)}.part")
    try:
        with draft.open("x", encoding="utf-8", newline="") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        if draft.exists():
            draft.unlink()
