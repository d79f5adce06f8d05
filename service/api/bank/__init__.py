"""Routes for reconciling with the bank."""
