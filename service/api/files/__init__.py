"""Checking, importing and exporting files."""
