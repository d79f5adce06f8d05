"""Routes of a member's own play."""
