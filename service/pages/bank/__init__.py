"""Pages for reconciling with the bank."""
