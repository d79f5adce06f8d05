"""A member's own tables, statistics and ratings."""
