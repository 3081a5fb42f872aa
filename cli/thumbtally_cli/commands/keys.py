"""`thumbtally keys`: creates, lists and revokes secret keys.

With `--stack` or `--data` these commands work on the tables directly, which is how a tenant gets its first key.
Otherwise they use the API, and need a key that has the scope `admin`.
"""

from typing import Annotated

import typer

from thumbtally.client import Key as ListedKey
from thumbtally.model.permissions import DEFAULT_SCOPES, ApiKey, Scope
from thumbtally_cli.commands.options import Key, Url, connect
from thumbtally_cli.commands.target import Data, Profile, Region, Stack, Target
from thumbtally_cli.failure import Failure
from thumbtally_cli.terminal import note, printable

keys = typer.Typer(help="Create, list and revoke secret keys.", no_args_is_help=True)

_PERSONAL_SCOPES = {Scope.FEEDBACK_WRITE, Scope.OBSERVABILITY_READ}


def _tables_to_use(url: str | None, stack: Stack, region: Region, profile: Profile, data: Data) -> Target | None:
    """None means the API. A stack or a folder wins over an address, since that may come from the environment."""
    if stack or data:
        return Target(stack, region, profile, data)
    if not url or region or profile:
        raise Failure("Give either --stack NAME or --data DIR, or --url and a --key that has the scope admin.")
    return None


@keys.command("create")
def create_key(
    tenant: Annotated[
        str | None, typer.Option(metavar="NAME", help="The tenant that the key belongs to. With --url, that of --key.")
    ] = None,
    scope: Annotated[
        list[Scope] | None,
        typer.Option(
            help="Repeatable. By default all but feedback:review and admin; with --user, only to rate and read."
        ),
    ] = None,
    label: Annotated[str, typer.Option(help="What the key is for.")] = "",
    user: Annotated[
        str | None, typer.Option(metavar="USER_ID", help="Make it personal: it rates as this user.")
    ] = None,
    url: Url = None,
    key: Key = None,
    stack: Stack = None,
    region: Region = None,
    profile: Profile = None,
    data: Data = None,
) -> None:
    """Create a key and print its secret, which is shown only this once."""
    default_scopes = DEFAULT_SCOPES if user is None else _PERSONAL_SCOPES
    scopes = frozenset(scope or default_scopes)
    target = _tables_to_use(url, stack, region, profile, data)
    if target:
        if tenant is None:
            raise Failure("Name the key's tenant with --tenant NAME.")
        with target.services(create=True) as services:
            stored_key, secret = services.keys.create(tenant, scopes, label, user_id=user)
        key_id = stored_key.key_id
    else:
        with connect(url, key) as client:
            own_tenant = client.me().tenant
            if tenant not in (None, own_tenant):
                raise Failure(
                    f"This key belongs to the tenant {own_tenant}. For another tenant, give --stack or --data."
                )
            created = client.create_key(sorted(scopes), label=label, user_id=user)
        tenant = own_tenant
        key_id = created.key_id
        secret = created.secret
    scope_names = ", ".join(sorted(scopes))
    note(f"Created key {key_id} for tenant {tenant}, with {scope_names}. Its secret cannot be shown again.")
    if user and not scope:
        note("Its votes count as a user's. For a reviewer, give --scope feedback:review --scope observability:read.")
    typer.echo(secret)


@keys.command("list")
def list_keys(
    url: Url = None,
    key: Key = None,
    stack: Stack = None,
    region: Region = None,
    profile: Profile = None,
    data: Data = None,
) -> None:
    """List the keys, one a line: id, tenant, state, time of creation, scopes, label and a personal key's user."""
    target = _tables_to_use(url, stack, region, profile, data)
    if target:
        with target.services() as services:
            lines = [_format_key(stored, stored.tenant) for stored in services.keys.list()]
    else:
        with connect(url, key) as client:
            tenant = client.me().tenant
            lines = [_format_key(listed, tenant) for listed in client.list_keys()]
    for line in lines:
        typer.echo(line)
    if not lines:
        note("There are no keys.")


def _format_key(key: ApiKey | ListedKey, tenant: str) -> str:
    state = "revoked" if key.revoked else "active"
    cells = [key.key_id, tenant, state, f"{key.created_at:%FT%TZ}", ",".join(sorted(key.scopes)), key.label or ""]
    if key.user_id:
        cells.append(key.user_id)
    return "\t".join(_format_cell(cell) for cell in cells)


def _format_cell(text: str) -> str:
    """Tabs and line breaks become spaces, since they separate the cells and the keys."""
    words = text.split()
    return printable(" ".join(words))


@keys.command("revoke")
def revoke_key(
    key_id: str,
    url: Url = None,
    key: Key = None,
    stack: Stack = None,
    region: Region = None,
    profile: Profile = None,
    data: Data = None,
) -> None:
    """Revoke a key, and with it the user tokens that it minted."""
    if key_id.startswith("sk_"):
        raise Failure("That is a key's secret. Give its id, key_…, which `thumbtally keys list` shows.")
    target = _tables_to_use(url, stack, region, profile, data)
    if target:
        with target.services() as services:
            services.keys.revoke(key_id)
    else:
        with connect(url, key) as client:
            client.revoke_key(key_id)
    note(f"Revoked key {key_id}. Running functions refuse it within 30 seconds.")
