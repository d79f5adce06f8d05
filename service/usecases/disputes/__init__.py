"""Disputes, testimony and rulings."""
