"""What the games' own templates need of their games. No other module of pages imports a game."""
