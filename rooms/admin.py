"""Rooms, games and moves, to inspect. Only the services change them."""

from django.contrib import admin

from rooms.common.checked_admin import CheckedAdmin, ReadOnly
from rooms.models import Game, Move, RematchAgreement, Room, Seat


def _names_of(seat: str) -> list[str]:
    return [f"{seat}__player__user__username", f"{seat}__player__nickname"]


class _SeatInline(ReadOnly, admin.TabularInline[Seat, Room]):
    model = Seat


class _GameInline(ReadOnly, admin.TabularInline[Game, Room]):
    model = Game
    fields = ["number", "blue", "orange", "ply", "winner", "ending"]
    ordering = ["number"]
    show_change_link = True


class _MoveInline(ReadOnly, admin.TabularInline[Move, Game]):
    model = Move
    ordering = ["ply"]


@admin.register(Room)
class RoomAdmin(ReadOnly, CheckedAdmin[Room]):
    list_display = ["code", "mode", "time_control", "rated", "created_at"]
    list_filter = ["mode", "rated"]
    search_fields = ["=code", *_names_of("seats")]
    inlines = [_SeatInline, _GameInline]


@admin.register(Game)
class GameAdmin(ReadOnly, CheckedAdmin[Game]):
    list_display = ["code", "room", "number", "blue", "orange", "ply", "winner", "ending"]
    list_filter = ["ending", "room__mode"]
    list_select_related = ["room", "blue__player__user", "orange__player__user"]
    search_fields = ["=code", "=room__code", *_names_of("blue"), *_names_of("orange")]
    inlines = [_MoveInline]


@admin.register(Move)
class MoveAdmin(ReadOnly, CheckedAdmin[Move]):
    list_display = ["notation", "game", "ply", "played_at"]
    search_fields = ["=game__code"]
    show_full_result_count = False


@admin.register(RematchAgreement)
class RematchAgreementAdmin(ReadOnly, CheckedAdmin[RematchAgreement]):
    list_display = ["game", "offered_by", "next_game", "offered_at"]
    list_select_related = ["game", "next_game", "offered_by__player__user"]
