"""The wall game with no web in it: rules, records and the engine."""
