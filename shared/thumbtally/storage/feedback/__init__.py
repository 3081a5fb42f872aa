"""The feedback table, which holds all that callers have sent. The analytics table is derived from it.

`store.py` is the way in, `keys.py` says where each item is, and `codec.py` says how it is stored. Each other file reads
and writes one group of items inside a transaction.
"""
