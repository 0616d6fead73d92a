import pandas as pd
import pytest

import yeanay as yn


def test_direct_labels_give_one_over_j_or_one_over_k():
    subjects = pd.Series([("a", "b", "a", "other"), "d", ["other"], None], list("wxyz"))
    assert yn.direct_labels(subjects, list("abcd")).T.to_dict("list") == {
        "w": [0.5, 0.5, 0, 0],
        "x": [0, 0, 0, 1],
        "y": [0.25] * 4,
        "z": [0.25] * 4,
    }


def test_numbers_serve_as_labels():
    assert yn.direct_labels([[1], [2, 1]], [1, 2]).values.tolist() == [[1, 0], [0.5, 0.5]]


@pytest.mark.parametrize(
    ("subjects", "issues", "message"),
    [(["a; b"], ["a", "b"], "No row bears"), ([["a"]], [], "No row bears"), ([["a"]], "a", "list")],
)
def test_bad_input_names_its_cause(subjects, issues, message):
    with pytest.raises(ValueError, match=message):
        yn.direct_labels(subjects, issues)


@pytest.mark.parametrize("labels", [{"tax": ["health"]}, {"tax", "health"}])
def test_a_dict_or_a_set_is_not_taken_for_a_list_of_labels(labels):
    with pytest.raises(ValueError, match="a Series or a list"):
        yn.direct_labels(labels, ["tax", "health"])
