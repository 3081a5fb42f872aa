"""The recorder, which stores a chat's answers in the background. The host is the app that has the chat.

In the host's threads, `recorder` and `answer` take `snapshots` of what they are given, and `dispatcher` puts a job in
the queue of `outbox`. A background thread runs the job: `delivery` makes the requests, `texts` decides what text may be
sent, and `fitting` cuts what the server would refuse. `process` ties recorders to exits, signals and forks.
"""
