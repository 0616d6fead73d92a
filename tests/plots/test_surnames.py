import pytest

import yeanay as yn
from yeanay.plots.explorers.surnames import guess_surname, surnames


@pytest.mark.parametrize(
    ("name", "surname"),
    [
        ("Ron Paul", "Paul"),
        ("RON PAUL", "PAUL"),
        ("Jesse Jackson, Jr.", "Jackson"),
        ("Connie Mack IV", "Mack"),
        ("Kay Ivey", "Ivey"),
        ("Van Hollen, Chris, Jr.", "Van Hollen"),
        ("BRUNO BOSSIO Vincenza", "BRUNO BOSSIO"),
        ("J.D. Hayworth", "Hayworth"),
        ("TJ Cox", "Cox"),
        ("Smith (R, NJ)", "Smith"),
        ("", ""),
    ],
)
def test_a_surname_is_found_in_any_usual_order(name, surname):
    assert guess_surname(name) == surname


@pytest.mark.real_data
def test_a_deputy_s_surname_comes_from_the_source():
    camera = yn.datasets.camera_17()
    assert surnames(camera.members)[camera.member_id("Gentiloni")] == "Gentiloni Silveri"
