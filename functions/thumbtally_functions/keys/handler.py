from thumbtally.http.api import Api
from thumbtally.model.permissions import Caller, Scope
from thumbtally.wiring import Services
from thumbtally_functions.api.wire import render_error
from thumbtally_functions.keys import wire

api = Api(render_error)
handle = api.handle


@api.route("POST", "/v1/keys", Scope.ADMIN, statuses=(201,))
def create_key(services: Services, caller: Caller, body: wire.KeyRequest) -> wire.KeyCreated:
    """Make a secret key, with some of the caller's own scopes."""
    caller.require_all(body.scopes)
    key, secret = services.keys.create(
        caller.tenant, body.scopes, body.label or "", user_id=body.user_id, asked_by=caller
    )
    return {"keyId": key.key_id, "secret": secret}


@api.route("GET", "/v1/keys", Scope.ADMIN)
def list_keys(services: Services, caller: Caller) -> wire.Keys:
    """List the tenant's keys, oldest first. The list can trail a change by about a second."""
    return {"keys": [wire.key_json(key) for key in services.keys.of_tenant(caller.tenant)]}


@api.route("DELETE", "/v1/keys/{keyId}", Scope.ADMIN)
def revoke_key(services: Services, caller: Caller, key_id: str) -> wire.KeyRevoked:
    """Revoke a key, and with it the user tokens that it minted. Every function refuses it within 30 seconds."""
    key = services.keys.revoke(key_id, asked_by=caller)
    services.authenticator.forget_keys()
    return {"key": wire.key_json(key)}
