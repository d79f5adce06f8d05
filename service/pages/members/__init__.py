"""Pages of a member's own play."""
