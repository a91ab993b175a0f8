import re
from io import BytesIO

import polib
import pytest
from fontTools.ttLib import TTFont

from tests.support.site import ROOT

pytestmark = pytest.mark.django_db


@pytest.fixture
def font(client):
    styles = (ROOT / "frontend/static/css/base.css").read_text()
    response = client.get(re.search(r'src: url\("(.+?)"\)', styles)[1])
    assert (response["Content-Type"], list(response.cookies)) == ("font/woff2", [])
    assert "immutable" in response["Cache-Control"]
    return TTFont(BytesIO(response.content))


def test_the_font_has_every_letter_of_every_translation(font):
    catalogues = [polib.pofile(path) for path in (ROOT / "frontend/locale").rglob("*.po")]
    text = "".join(entry.msgid + entry.msgstr for each in catalogues for entry in each)
    letters = {each for each in text + text.upper() if each.isalnum() or each in "¿¡"}
    assert set("ñçãÕ¿") <= letters <= set(map(chr, font.getBestCmap()))


def test_the_font_carries_its_copyright_and_licence(font):
    assert "The Kanit Project Authors" in font["name"].getDebugName(0)
    assert "SIL Open Font License" in font["name"].getDebugName(13)
