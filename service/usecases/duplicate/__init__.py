"""Duplicate bridge: boards, travellers and the ranking of pairs."""
