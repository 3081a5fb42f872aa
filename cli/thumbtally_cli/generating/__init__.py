"""Writes everything that follows from the routes. `make generate` runs it, and a test fails if its output is stale."""
