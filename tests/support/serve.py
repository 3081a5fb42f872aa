"""`thumbtally serve` as a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

COMMAND = Path(sys.executable).with_name("thumbtally")


@dataclass
class Server:
    process: subprocess.Popen
    greeting: str
    url: str
    key: str


@contextmanager
def served(*arguments, command=COMMAND, **popen_options):
    """Starts it on a free port, waits for its greeting, and kills it at the end.

    It keeps its data in memory, unless the test names a folder or a working directory.
    """
    if "--data" not in arguments and "cwd" not in popen_options:
        arguments = ("--memory", *arguments)
    words = [command, "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, **popen_options) as process:
        try:
            greeting = ""
            while "Ctrl-C" not in greeting:
                line = process.stdout.readline()
                assert line, "the server ended before it was ready"
                greeting += line
            yield Server(
                process, greeting, re.search(r"http://\S+", greeting)[0], re.search(r"Key: +(\S+)", greeting)[1]
            )
        finally:
            process.kill()
