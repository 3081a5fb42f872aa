"""The analytics table, which is derived from the feedback table and can be rebuilt."""
