"""The club itself: its founding and its settings."""
