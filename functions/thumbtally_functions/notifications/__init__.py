"""The native API's routes for webhooks and alerts."""
