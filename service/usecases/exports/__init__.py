"""What a club can take away."""
