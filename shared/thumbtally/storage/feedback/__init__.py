"""The feedback table, which holds conversations, messages and records. It is the truth."""
