"""What a member sees of their own play: statistics, ratings, and the club's terms for them."""
