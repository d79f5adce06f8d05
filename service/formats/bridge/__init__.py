"""Bridge files: PBN, LIN and hand-viewer links."""
