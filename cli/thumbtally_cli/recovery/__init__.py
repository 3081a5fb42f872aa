"""What an operator runs to check and repair the analytics: `verify`, `rebuild` and `replay`."""
