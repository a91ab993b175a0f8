from rooms.notices.models import Notice


def owe(notice: Notice) -> None:
    pass


def sweep() -> None:
    pass
