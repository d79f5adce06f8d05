"""The results site: everything published, as files that need no server."""
