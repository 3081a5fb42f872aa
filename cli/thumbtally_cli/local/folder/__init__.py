"""Looks after a data folder, which is where `thumbtally serve --data` keeps its SQLite database."""
