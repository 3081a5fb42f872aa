"""The analytics table, which is derived from the feedback table and can be rebuilt.

`model.analytics` explains the words for its items: fact, counter, block, epoch and head.
"""
