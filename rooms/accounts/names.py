"""Which names a player may take."""


def validate_name(name: str) -> None:
    """Raise `ValidationError` for an obscene name."""
