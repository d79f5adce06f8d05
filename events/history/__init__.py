"""Where each event belongs, so that the history of a night or a player is found without reading the whole log."""
