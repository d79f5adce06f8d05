"""Audits, receipts, archives, backups and erasure."""
