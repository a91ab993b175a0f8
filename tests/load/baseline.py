"""The textbook consumer that the load run compares with. It checks no seat and no rule."""

import django

django.setup()

from channels.db import database_sync_to_async  # noqa: E402
from channels.generic.websocket import AsyncJsonWebsocketConsumer  # noqa: E402
from channels.routing import URLRouter  # noqa: E402
from django.db import transaction  # noqa: E402
from django.urls import path  # noqa: E402

from rooms.models import Game, Move, Room  # noqa: E402


class Textbook(AsyncJsonWebsocketConsumer):
    async def connect(self):
        self.code = self.scope["url_route"]["kwargs"]["code"]
        self.game_id = (await Game.objects.aget(room__code=self.code)).pk
        await self.channel_layer.group_add(self.code, self.channel_name)
        await self.accept()
        await self.send_json({"type": "snapshot", "game": {"ply": 0}})

    async def receive_json(self, content):
        await self.store(content["ply"], content["move"])
        push = {"type": "move", "move": content["move"], "game": {"ply": content["ply"] + 1}}
        await self.channel_layer.group_send(self.code, push)

    @database_sync_to_async
    @transaction.atomic
    def store(self, ply, move):
        Room.objects.select_for_update().get(code=self.code)
        Move.objects.create(game_id=self.game_id, ply=ply, notation=move)

    async def move(self, event):
        await self.send_json(event)


application = URLRouter([path("ws/room/<code>/", Textbook.as_asgi())])
print("loaded", flush=True)
