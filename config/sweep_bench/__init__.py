"""The sweep benchmark: what the sweeps cost while many slow games wait."""
