"""Keys, checkpoints, receipts, archives, backups and erasure."""
