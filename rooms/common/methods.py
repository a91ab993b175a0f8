"""The HTTP methods of a page with a form, for which Django has no decorator of its own."""

from django.views.decorators.http import require_http_methods

require_safe_or_post = require_http_methods(["GET", "HEAD", "POST"])
