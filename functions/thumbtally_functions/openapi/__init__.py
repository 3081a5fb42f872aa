"""The one function that knows every route. It serves `/openapi.json`, and gets each request that matches no route."""
