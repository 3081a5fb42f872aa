"""`thumbtally serve`: the whole service on this machine."""

import gc
import hmac
import re
import secrets
import shlex
import signal
import sys
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from wsgiref.types import WSGIApplication

import typer

from thumbtally_cli.failure import Failure

if TYPE_CHECKING:
    from thumbtally_cli.local.stack import LocalStack

_LABEL = "thumbtally serve"
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8080,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    data: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep everything in this folder.")] = None,
    key: Annotated[
        list[str] | None, typer.Option(metavar="TENANT=SECRET", help="Install a known key with all scopes. Repeatable.")
    ] = None,
    demo: Annotated[bool, typer.Option("--demo", help="Add a sample chat and a tenant of generated votes.")] = False,
    webhook_networks: Annotated[
        str | None,
        typer.Option(metavar="CIDR,...", help="Private networks that webhooks may reach.", show_default="loopback"),
    ] = None,
) -> None:
    """Run the service on this machine, with no AWS account."""
    given = [_tenant_and_secret(option) for option in key or []]
    parameters = {} if webhook_networks is None else {"WebhookNetworks": _networks(webhook_networks)}
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell starts background jobs with it ignored
    with suppress(KeyboardInterrupt):
        _run(host, port, data, given, demo, parameters)


def _run(
    host: str, port: int, data: Path | None, given: list[tuple[str, str]], demo: bool, parameters: dict[str, str]
) -> None:
    from thumbtally_cli.local.aws import unsigned
    from thumbtally_cli.local.server import listen, serving
    from thumbtally_cli.local.stack import LocalStack

    output = sys.stdout
    # Powertools logs to standard output, as Lambda wants.
    with listen(host, port) as listener, redirect_stdout(sys.stderr), unsigned(), LocalStack(data, parameters) as stack:
        for tenant, secret in given:
            if not _install(stack, tenant, secret):
                raise Failure(f"The key given for {tenant} was revoked. Choose another secret.")
        keys = given or [("default", printed_key(stack, "default"))]
        app: WSGIApplication = stack.app
        demo_key = None
        if demo:
            from thumbtally_cli.demo import install

            demo_key = printed_key(stack, "demo")
            app = install(app, demo_key)
        older = _older_keys(stack, data, [*(secret for _, secret in keys), demo_key or ""])
        # The garbage collector would walk all of moto and boto3 again and again, for a large part of an import's time.
        gc.freeze()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        with stack.on_schedule(), serving(app, listener) as url:
            print(_greeting(url, data, keys, demo_key, older), file=output, flush=True)
            while True:
                time.sleep(3600)


def _tenant_and_secret(option: str) -> tuple[str, str]:
    tenant, _, secret = option.partition("=")
    if not (tenant and re.fullmatch(r"[!-~]+", secret)):
        raise Failure("--key takes TENANT=SECRET, such as acme=sk_local, with a secret of ASCII and no spaces.")
    return tenant, secret


def _networks(option: str) -> str:
    from thumbtally.notifications.addresses import networks_in

    try:
        return ",".join(map(str, networks_in(option)))
    except ValueError:
        raise Failure("--webhook-networks takes networks with commas between them, such as 10.0.0.0/8.") from None


def _install(stack: "LocalStack", tenant: str, secret: str) -> bool:
    """False if the folder has this key as revoked."""
    from thumbtally.model.api_keys import key_id_of

    known = stack.services.keys.find(key_id_of(secret))
    if known and known.revoked:
        return False
    stack.services.keys.create(tenant, label=_LABEL, secret=secret)
    return True


def printed_key(stack: "LocalStack", tenant: str) -> str:
    """Derived from a seed that the folder keeps, so that each start prints the same key until that one is revoked."""
    seed = stack.database.secret("printed keys", secrets.token_hex()).encode()
    number = 0
    while True:
        signature = hmac.digest(seed, f"{tenant} {number}".encode(), "sha256")
        secret = f"sk_{signature.hex()[:40]}"
        if _install(stack, tenant, secret):
            return secret
        number += 1


def _older_keys(stack: "LocalStack", data: Path | None, shown: list[str]) -> list[str]:
    """Lines about the keys that an earlier start installed, which the greeting would otherwise seem to replace."""
    from thumbtally.model.api_keys import key_id_of

    current = set(map(key_id_of, shown))
    installed = (key for key in stack.services.keys.list() if key.label == _LABEL and not key.revoked)
    commands = [
        f"    thumbtally keys revoke {key.key_id} --data {shlex.quote(str(data))}  # tenant {key.tenant}"
        for key in installed
        if key.key_id not in current
    ]
    heading = "  Keys from earlier starts still work. To revoke them, stop the server and run:"
    return ["", heading, *commands] if commands else []


def _greeting(url: str, data: Path | None, keys: list[tuple[str, str]], demo_key: str | None, older: list[str]) -> str:
    lines = [f"Thumbtally is running at {url}", ""]
    lines += [f"  Key:        {secret}  (tenant {tenant})" for tenant, secret in keys]
    kept = data or "in memory, so a restart loses the votes and changes the keys; --data DIR keeps both"
    lines += [f"  Data:       {kept}", f"  Dashboard:  {url}/"]
    if demo_key:
        lines += [f"  Demo chat:  {url}/demo"]
        lines += [f"  Demo key:   {demo_key}  (tenant demo, whose generated votes load in the first minute)"]
    curl = shlex.join(["curl", "-H", f"X-API-Key: {demo_key or keys[0][1]}", f"{url}/v1/analytics"])
    return "\n".join([*lines, "", f"  {curl}", *older, "", "Ctrl-C stops it."])
