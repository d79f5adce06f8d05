"""Results, standings, seasons and publications."""
