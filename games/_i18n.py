def gettext_noop(message: str) -> str:
    """Mark a sentence for the site's message catalogue, without importing Django."""
    return message
