"""One module for each command, or group of commands. `main.py` lists them.

A command reads its options and calls the API or another folder. Its docstring is its text in `--help`.
"""
