"""The routes of every dialect that list and count. They load the query engine, which a vote should not wait for."""
