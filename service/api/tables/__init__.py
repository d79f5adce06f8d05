"""Recording, correcting and replaying one table."""
