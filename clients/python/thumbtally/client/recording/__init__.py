"""The recorder, which stores a chat's answers in the background.

`recorder` runs in the host's threads and puts jobs in the queue of `outbox`. A background thread runs each job, in
which `delivery` makes the requests and `texts` decides what text may be sent. The host is the app that has the chat.
"""
