"""Restores a backup of the feedback table. Only an operator's command does this, since it scans whole tables.

The backup is first loaded into a table of its own, "the copy". The table that the API uses is "the live table".
`restore.py` has the steps in order.
"""
