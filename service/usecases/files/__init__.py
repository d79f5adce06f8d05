"""Checking, ranking and importing files."""
