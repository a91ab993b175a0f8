"""Subscriptions to Web Push, and the pushes that are owed."""
