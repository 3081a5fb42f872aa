"""The native API's routes for retention, erasure, and a person's access to their data."""
