"""The keys table, which holds a hash of each secret key."""
