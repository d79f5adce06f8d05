"""The accounts of a year, and signing them."""
