"""The files that `thumbtally export` writes."""
