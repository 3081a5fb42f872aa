"""A person's access to their data, erasure, and retention."""
