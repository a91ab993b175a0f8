"""The fields of a request that a script sends as JSON."""

import json

from django.http import HttpRequest


def json_fields(request: HttpRequest) -> dict[str, object]:
    """Empty unless the body is a JSON object."""
    try:
        body = json.loads(request.body) if request.content_type == "application/json" else None
    except (ValueError, RecursionError):
        return {}
    return body if isinstance(body, dict) else {}
