"""Rooms of the wall game: models, the services that change them, sockets and pages."""
