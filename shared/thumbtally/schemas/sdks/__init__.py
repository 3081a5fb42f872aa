"""Converts the messages and tool definitions of models' SDKs to the one form that is stored.

The server and the Python recorder share this. A *turn* is a message in that form, as a dict: its content is one string,
its calls are in `toolCalls`, and each result of a call is a turn with the role `tool`. `history` picks the converter
for each message. A converter never raises: it lists what it could not read, and its caller refuses or reports that.
"""
