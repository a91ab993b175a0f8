"""Telling players what happened while they were away: the inbox, Web Push and mail."""
