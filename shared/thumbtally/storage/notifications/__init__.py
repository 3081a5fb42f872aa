"""The notifications table, which holds webhooks and alerts."""
