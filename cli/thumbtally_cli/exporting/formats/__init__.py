"""One module for each value of `export --format`. `registry.py` lists them."""
