"""Who someone is, and what lets them in: users, tokens, PINs and links."""
