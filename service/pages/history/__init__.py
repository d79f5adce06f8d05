"""The log in words: the History page and the feed."""
