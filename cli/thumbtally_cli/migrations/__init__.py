"""Numbered migrations, which bring what an earlier release stored up to date.

To add one, write `mNNN_what_it_does.py` with a function `run(context)`, and add it at the end of `runner.MIGRATIONS`.
Every migration must keep three rules:

- It can be run again from its start, since a crash can stop it after any write.
- It changes nothing in data that is already up to date, since a new stack has no record of any migration.
- It writes through transactions, since the API goes on accepting requests while it runs.
"""
