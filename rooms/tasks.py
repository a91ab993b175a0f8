from celery import shared_task

from rooms.services import thinking


@shared_task(name="rooms.master_move")
def master_move(game_id: int, ply: int) -> None:
    thinking.take_turn(game_id, ply)
