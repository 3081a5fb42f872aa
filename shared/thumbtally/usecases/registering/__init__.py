"""Registering messages, so that each thing that was said is stored once and belongs to someone.

A "turn" is a user, assistant or tool message. A "history" is what a host sends before a new answer, usually without
ids. An answer's "prompt" is its nearest user ancestor, and its "reader" is its `userId`.

registration.py    goes through the messages of one request
sent_messages.py   what its place in the request says about each of them
tree.py            the stored messages, by their parents
histories.py       which stored turns a history repeats
system_prompts.py  which system prompts each new turn was given
late_answers.py    an answer that a history brought before the answer itself arrived
readers.py         whom a message belongs to, and whether an erasure covers it
"""
