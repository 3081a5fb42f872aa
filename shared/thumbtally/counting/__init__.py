"""Writing the analytics: facts, counters, blocks and the change log. `model.analytics` explains those words."""
