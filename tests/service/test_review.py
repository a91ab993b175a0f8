"""A review in a worker process of its own."""

import json

import psutil

from tests.support.programs import wait_for
from tests.support.services import worker
from tests.support.visitor import Visitor


def test_a_review_that_redis_lost_is_done_by_a_worker_of_lower_priority(stack):
    player = Visitor(stack.url)
    game = player.post("/games/import/", text="e2 e8")
    stack.redis.process.kill()
    try:
        player.post(f"{game}review/start/")
    finally:
        stack.redis.start()

    def review():
        return json.loads(player.get(f"{game}review/progress/"))

    assert review()["status"] == "waiting"
    with worker(stack, "reviews") as reviews:
        wait_for(lambda: review()["status"] == "done", "the review")
        assert psutil.Process(reviews.child.pid).nice() > psutil.Process().nice()
    assert len(review()["positions"]) == 3
