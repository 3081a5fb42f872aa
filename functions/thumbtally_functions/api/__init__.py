"""The native API's routes that a vote or a host needs. It loads nothing for lists or figures, so it starts quickly."""
