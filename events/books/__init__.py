"""The books: entries, counts, prizes and statements."""
