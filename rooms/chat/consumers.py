"""The room's socket, with chat."""

from rooms.realtime.room_consumer import RoomConsumer


class ChatRoomConsumer(RoomConsumer):
    pass
