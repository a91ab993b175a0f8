"""Presses with a person's timing, for pages that were opened with `real_timing`."""

import time

from tests.browser.players import is_touch

# Between the two halves of a double tap, as measured by the page.
GAP_SECONDS = 0.15


def middle(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def taps(page, *points, gap=GAP_SECONDS, between=lambda: None, start=None):
    """Presses by finger or mouse, stamped `gap` seconds apart however busy this machine is."""
    # It is never detached: that would wait for the answer to a form that a press has sent.
    devtools, touch = page.context.new_cdp_session(page), is_touch(page)
    start = start or time.time()
    for index, (x, y) in enumerate(points):
        at = start + index * gap
        if index:
            between()
            time.sleep(max(0, at - time.time()))
        if touch:
            for kind, fingers in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": fingers, "timestamp": at}
                devtools.send("Input.dispatchTouchEvent", event)
        else:
            place = {"x": x, "y": y, "timestamp": at}
            devtools.send("Input.dispatchMouseEvent", {"type": "mouseMoved", **place})
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": index + 1, **place}
                devtools.send("Input.dispatchMouseEvent", event)


def double_tap(page, point, between=lambda: None):
    """`between` may wait for what the first tap does, so that the second one surely meets it."""
    x, y = point
    taps(page, point, (x + 2, y + 1), between=between)


def pause(page):
    """Long enough for the next press to be a new one."""
    page.wait_for_timeout(450)
