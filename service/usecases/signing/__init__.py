"""Signing keys, checkpoints and proofs."""
