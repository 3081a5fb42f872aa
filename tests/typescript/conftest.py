"""An app outside the checkout, which has installed the package from `npm pack`."""

import pytest
from werkzeug import Request, Response

from tests.typescript.node_app import NodeApp, copy_of_package, run
from thumbtally_cli.local.server import listen, serving


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    package = copy_of_package(tmp_path_factory.mktemp("checkout"))
    run(["npm", "pack", "--silent"], package)
    [tarball] = package.glob("thumbtally-*.tgz")

    folder = tmp_path_factory.mktemp("app")
    (folder / "package.json").write_text('{"type": "module"}')
    run(["npm", "install", "--offline", "--no-audit", "--no-fund", tarball], folder)
    return NodeApp(folder)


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
