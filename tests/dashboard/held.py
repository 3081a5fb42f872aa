"""Keeps a page's requests waiting, so that a test decides their order and their fate."""


class Held:
    def __init__(self, page, url, times=None, method=None):
        self._page, self._routes, self._method = page, [], method
        page.route(url, lambda route: self._hold(route), times=times)

    def _hold(self, route):
        if self._method in (None, route.request.method):
            self._routes.append(route)
        else:
            route.fallback()

    def next(self):
        """The oldest waiting request. The page announces a request before its route is handed over, hence the poll."""
        for _ in range(1000):
            if self._routes:
                return self._routes.pop(0)
            self._page.wait_for_timeout(20)
        raise AssertionError("The page made no such request.")
