"""The audit of a club's log, and rebuilding from it."""
