"""The health check, and tokens for end users."""

from thumbtally.http.native import NATIVE
from thumbtally.http.routes import Router
from thumbtally.model.permissions import Caller, Scope
from thumbtally.schemas.credentials import Token, TokenRequest
from thumbtally.schemas.service import Health
from thumbtally.wiring import Services

router = Router(NATIVE)


@router.route("GET", "/health", public=True)
def health() -> Health:
    """Check that the API answers."""
    return Health(status="ok")


@router.route("POST", "/v1/tokens", Scope.MESSAGES_WRITE, statuses=(201,), example={"userId": "alice"})
def create_token(services: Services, caller: Caller, body: TokenRequest) -> Token:
    """Create a token with which one user's browser can rate."""
    token, expires_at = services.authenticator.tokens.mint(caller, body.user_id, body.ttl_seconds)
    return Token(token=token, expires_at=expires_at)
