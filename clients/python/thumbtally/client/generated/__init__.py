"""The other files of this folder are written by `make generate`."""
