"""What invokes a function apart from an HTTP request: a table's stream, a schedule, or another function."""
