"""Movements: which pairs meet at which table in each round, and which boards they play."""
