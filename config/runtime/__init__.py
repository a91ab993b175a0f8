"""What `serve` and `worker` start around the Django application."""
