"""One module a subject. Each has `EXPORTS`, by kind."""
