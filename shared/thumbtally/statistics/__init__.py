"""The arithmetic of intervals, verdicts, warnings, agreement and alerts. It reads no table."""
