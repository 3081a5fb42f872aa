"""The tools that `import --from` accepts."""

from typing import Literal

from thumbtally_cli.importing.rows import Layout
from thumbtally_cli.importing.tools.langfuse import LANGFUSE
from thumbtally_cli.importing.tools.native import NATIVE
from thumbtally_cli.importing.tools.open_webui import OPEN_WEBUI

Tool = Literal["thumbtally", "langfuse", "open-webui"]
LAYOUTS: dict[Tool, Layout] = {"thumbtally": NATIVE, "langfuse": LANGFUSE, "open-webui": OPEN_WEBUI}
