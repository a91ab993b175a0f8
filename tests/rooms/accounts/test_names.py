import pytest

from rooms.accounts.models import User
from rooms.accounts.names import is_obscene
from tests.rooms.accounts.people import browser, sign_up

OBSCENE = """FuckYou fuckyou69 FUCKER fuuuck F_u_c_k Sh1t shithead piece_of_shit bigcunt a55hole
    N1gger Hitler88 Dick_Head blow_job whore Hijo_de_Puta hijodeputa Caralho99 Coño Cabrón
    whores mynigga shitface eatshit bigpenis putamadre"""
INNOCENT = """Scunthorpe Hancock Cockburn Dickens Dick Assange Classic Analyst Ana_L Ana1 Sussex
    Yamashita Harshit Cumming Trimming Pussycat Pinto Concha Pau Cono Computadora Montenegro
    xX_Leo_Xx Hardcore Titan Grape Therapist Penistone Shell55 455 Porras Titus Myra kkk"""


@pytest.mark.parametrize("name", OBSCENE.split())
def test_plain_cases_are_obscene(name):
    assert is_obscene(name)


@pytest.mark.parametrize("name", INNOCENT.split())
def test_innocent_names_are_not(name):
    assert not is_obscene(name)


@pytest.mark.django_db
def test_signing_up_refuses_an_obscene_name_and_says_so():
    assert "That name may offend" in sign_up(browser(), "FuckYou").text
    assert sign_up(browser(), "Scunthorpe").status_code == 302
    assert User.objects.get().username == "Scunthorpe"
