"""Where long maths may break into lines."""

import pytest

from equations import breaks, pieces


def after_each_break(tex):
    return [tex[position:] for position in breaks(tex)]


def test_clauses_part_first_and_then_their_terms():
    first, second = r"\alpha_{gh} \beta_{gh} \gamma_{gh}", r"\alpha_{gh} \beta_{gh} \delta_{gh}"
    assert pieces(rf"{first} = {first} + {second}, \qquad x = 1") == [
        [first, [f"= {first}", rf"+ {second}, \qquad"]],
        "x = 1",
    ]


def test_a_short_left_side_stays_with_the_first_term():
    assert pieces(r"y = \alpha_{gh} \beta_{gh} + c") == [["y", r"= \alpha_{gh} \beta_{gh}"], "+ c"]


@pytest.mark.parametrize(
    "tex",
    [
        r"\frac{a + b}{c = d}",
        r"\left( a + b \right)",
        r"\begin{cases} a = 1 \\ b = 2 \end{cases}",
        r"x^+ (-1)",
        r"a = b \\ c = d",
        r"a = b \tag{1}",
    ],
)
def test_what_tex_needs_whole_stays_whole(tex):
    assert after_each_break(tex) == []


def test_a_negative_number_keeps_its_sign():
    assert after_each_break(r"\{a\} = -1") == ["= -1"]
