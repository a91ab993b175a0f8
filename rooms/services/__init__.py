"""Everything that changes a room. Sockets, views and Master's task all come through here."""
