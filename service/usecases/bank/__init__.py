"""Reading the bank's statements, and reconciling the books with them."""
