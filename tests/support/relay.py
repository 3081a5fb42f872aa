"""An address for a server, at which a test can switch that server off and on."""

from contextlib import contextmanager
from dataclasses import dataclass

import httpx
from werkzeug import Request, Response

from thumbtally_cli.local.server import listen, serving


@dataclass
class Relay:
    url: str = ""
    down: bool = False
    refused: int = 0


@contextmanager
def relay_to(url):
    relay = Relay()

    @Request.application
    def forward(request):
        if relay.down:
            relay.refused += 1
            return Response("Service Unavailable", 503)
        answer = http.request(request.method, request.full_path, headers=dict(request.headers), content=request.data)
        cors = {name: value for name, value in answer.headers.items() if name.startswith("access-control-")}
        return Response(answer.content, answer.status_code, cors, content_type="application/json")

    http = httpx.Client(base_url=url, trust_env=False, timeout=60)
    with http, serving(forward, listen("127.0.0.1", 0)) as relay.url:
        yield relay
