"""Sets a response's CORS headers from the template's settings, as API Gateway does.

These headers tell a browser which other sites' pages may read the response. A preflight is the OPTIONS request with
which a browser asks for that permission before it sends the real request.
"""

from typing import Any

from werkzeug import Request, Response


def is_preflight(request: Request) -> bool:
    return request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers


def set_cors_headers(request: Request, response: Response, settings: dict[str, Any]) -> None:
    # API Gateway drops any CORS header that the function set itself.
    for name, _ in list(response.headers):
        if name.lower().startswith("access-control-"):
            response.headers.remove(name)

    if not request.origin:
        return
    if "*" in settings["allowOrigins"]:
        response.headers["Access-Control-Allow-Origin"] = "*"
    elif request.origin in settings["allowOrigins"]:
        response.headers["Access-Control-Allow-Origin"] = request.origin
        response.headers.add("Vary", "Origin")
    else:
        return

    if settings.get("exposeHeaders"):
        response.headers["Access-Control-Expose-Headers"] = ",".join(settings["exposeHeaders"])
    if is_preflight(request):
        response.headers["Access-Control-Allow-Methods"] = ",".join(settings["allowMethods"])
        response.headers["Access-Control-Allow-Headers"] = ",".join(settings["allowHeaders"])
        response.headers["Access-Control-Max-Age"] = str(settings["maxAge"])
