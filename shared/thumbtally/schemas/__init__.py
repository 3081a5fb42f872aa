"""The requests and responses of the native API, by resource. The server and the Python client share them."""
