"""An app outside the checkout, which has installed the package from `npm pack`."""

import pytest
from werkzeug import Request, Response

from tests.typescript.node_app import install, pack
from thumbtally_cli.local.server import listen, serving


@pytest.fixture(scope="session")
def tarball(tmp_path_factory):
    return pack(tmp_path_factory.mktemp("checkout"))


@pytest.fixture(scope="session")
def app(tarball, tmp_path_factory):
    app = install(tarball, tmp_path_factory.mktemp("app"))
    app.add_programs()
    return app


@pytest.fixture(scope="session")
def ai_app(tarball, tmp_path_factory):
    """An app that also has the AI SDK and React's types."""
    app = install(tarball, tmp_path_factory.mktemp("ai-app"))
    app.add_programs()
    app.link("ai", "zod", "@types/react")
    return app


@pytest.fixture
def variables(live_url, tenant):
    return {"THUMBTALLY_URL": live_url, "THUMBTALLY_KEY": tenant.key}


@pytest.fixture(scope="session")
def control_url(stack, new_tenant):
    """Lets a Node program ask for a new tenant's key, or wait until every write so far is counted."""

    @Request.application
    def control(request):
        if request.path == "/key":
            return Response(new_tenant().key)
        stack.settle()
        return Response("settled")

    with serving(control, listen("127.0.0.1", 0)) as url:
        yield url
