"""WebSocket consumers. docs/protocol.md describes their messages."""
