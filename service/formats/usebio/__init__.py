"""USEBIO, the XML in which scoring programs, federations and results sites exchange bridge sessions."""
