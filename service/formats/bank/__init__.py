"""Banks' statements, as CSV or xlsx."""
