"""The club's players and their names."""
