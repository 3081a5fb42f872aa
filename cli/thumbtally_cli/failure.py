"""The error that ends a command for a reason that its user can act on."""


class Failure(Exception):
    """The command prints this error's text on standard error, and exits with the status 1."""
