"""One module for each tool whose files can be imported. `registry.py` lists them."""
