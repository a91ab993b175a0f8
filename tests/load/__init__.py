"""Load and fault runs against servers that they start themselves, on loopback."""
