"""Keeping every figure as if it had been entered right the first time."""
