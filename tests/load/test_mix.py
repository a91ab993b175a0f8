from tests.load import mix, mixed
from tests.support.services import Postgres, Redis


def test_the_mix_adds_up_to_its_number_of_sockets():
    watching = sum(1 if who == "visitor" else 2 for who in mix.SPECTATORS)
    assert 4 * len(mix.ROOMS) + watching + len(mix.OTHER_PAGES) == mix.SOCKETS


async def test_a_small_mix_plays_talks_and_rematches_with_no_trouble(tmp_path):
    Postgres.programs()
    Redis.program()
    figures = await mixed.play(tmp_path, sockets=100, rates=[40], seconds=6)
    assert figures["mix_troubles"] == 0
    assert set(figures["mix_counts"]) == {"rematches", "messages", "notices"}
