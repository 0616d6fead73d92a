import pandas as pd

from yeanay.book.style import table_html


def test_a_table_has_true_minus_signs_and_no_negative_zero():
    table = pd.DataFrame({"x": [-0.001, -1.25], "title": ["-0 votes", "a-1"]}).round(2)
    cells = ["0.00", "-0 votes", "−1.25", "a-1"]
    assert all(f"<td>{cell}</td>" in table_html(table) for cell in cells)
