"""Stands in for API Gateway's HTTP API: it turns each HTTP request into an event for one of the functions."""
