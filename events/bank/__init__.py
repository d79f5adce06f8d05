"""The bank's statements, and how they agree with the books."""
