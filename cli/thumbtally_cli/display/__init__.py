"""Prints the API's answers, as tables and sentences or as JSON. No figure is worked out here: the server gives them."""
