"""Competitions: plans, entrants, rounds and their standings."""
