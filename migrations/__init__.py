"""Alembic migrations: the only way in which a schema is made.

A released migration never changes what it does. So each is one file, which imports nothing of Cardnight's.
"""
