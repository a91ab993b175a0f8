"""Keeping the message catalogues in step with the source. A running site needs none of this."""
