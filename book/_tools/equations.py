"""Formulas that break into lines on a narrow screen, which MathJax 3 cannot do.

An equation is cut into nested pieces, and MathJax draws each as a formula of its own. The browser
sets the pieces side by side like words, and opens a group of them only if it does not fit a line.
"""

import re
from html import escape
from itertools import pairwise

from docutils import nodes
from sphinx.ext.mathjax import html_visit_displaymath, html_visit_math
from sphinx.util.math import get_node_equation_number

CLASSES = "math notranslate nohighlight"
SHORT = 24  # characters of TeX: a piece this short is not worth cutting
STUB = 20  # and a start this short should not be left alone on its line
TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\S", re.DOTALL)

# Where a line may break, best first. It breaks after a space, and before a sign.
GAPS = {r"\quad", r"\qquad", r"\;"}
RELATIONS = {"=", "<", ">", r"\approx", r"\equiv", r"\propto", r"\sim", r"\le", r"\ge", r"\ne"}
RELATIONS |= {r"\leq", r"\geq", r"\neq"}
OPERATORS = {"+", "-", r"\pm", r"\times"}
THIN_SPACES = {r"\,"}
KINDS = (GAPS, RELATIONS, OPERATORS, THIN_SPACES)
SPACES, SIGNS = GAPS | THIN_SPACES, RELATIONS | OPERATORS

# TeX needs a group in one piece. Between mere brackets a line may break, as a last resort.
GROUPS = {"{": 1, r"\left": 1, r"\begin": 1, "}": -1, r"\right": -1, r"\end": -1}
BRACKETS = {"(": 1, "[": 1, r"\{": 1, ")": -1, "]": -1, r"\}": -1}
# A sign after one of these belongs to it, as in x^+, := and (-1).
PREFIXES = SIGNS | SPACES | {"^", "_", ":", ",", "(", "[", r"\{", r"\not"}
# Outside any group, these act on the whole equation.
UNBREAKABLE = {r"\\", "&", r"\tag", r"\over", r"\choose", r"\color"}


def breaks(tex: str) -> dict[int, tuple[int, int]]:
    """Each position where a line may break, with its cost: its depth in brackets, and its kind."""
    costs, groups, brackets = {}, 0, 0
    tokens = list(TOKEN.finditer(tex))
    for previous, match in pairwise(tokens):
        before, token = previous[0], match[0]
        groups += GROUPS.get(before, 0)
        brackets += BRACKETS.get(before, 0)
        if groups:
            continue
        if {before, token} & UNBREAKABLE:
            return {}
        if before in SPACES and token not in SPACES:
            costs[match.start()] = brackets, _kind(before)
        elif token in SIGNS and before not in PREFIXES:
            costs[match.start()] = brackets, _kind(token)
    return costs


def _kind(token: str) -> int:
    return next(rank for rank, kind in enumerate(KINDS) if token in kind)


def pieces(tex: str) -> str | list:
    """The equation cut at its cheapest breaks, and each piece in turn, as nested lists."""
    costs = breaks(tex)

    def cut(start, end):
        inside = {
            position: (depth, position - start < STUB, kind)
            for position, (depth, kind) in costs.items()
            if start < position < end
        }
        if not inside or end - start <= SHORT:
            return tex[start:end].strip()
        cheapest = min(inside.values())
        cuts = [position for position, cost in inside.items() if cost == cheapest]
        return [cut(*span) for span in pairwise([start, *cuts, end])]

    return cut(0, len(tex))


def _html(piece: str | list, style: str, *, first: bool = True) -> str:
    if isinstance(piece, list):
        parts = (_html(part, style, first=first and not n) for n, part in enumerate(piece))
        return f'<span class="pieces">{"".join(parts)}</span>'
    # After an empty group, a leading sign keeps the space that it has in the whole equation.
    lead = "" if first else "{}"
    return rf"<span>\({style} {lead}{escape(piece)} \)</span>"


def write_formula(writer, node: nodes.math) -> None:
    """Write a formula in a sentence, in pieces if it is long."""
    cut = pieces(node.astext())
    if isinstance(cut, str):
        html_visit_math(writer, node)
    else:
        writer.body.append(writer.starttag(node, "span", "", CLASS=CLASSES))
        writer.body.append(_html(cut, r"\textstyle") + "</span>")
    raise nodes.SkipNode


def write_equation(writer, node: nodes.math_block) -> None:
    """Write a display equation in pieces, unless its author has laid it out."""
    cut = pieces(node.astext())
    if node["nowrap"] or isinstance(cut, str):
        html_visit_displaymath(writer, node)
    else:
        writer.body.append(writer.starttag(node, "div", CLASS=CLASSES))
        if node["number"]:
            writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})')
            writer.add_permalink_ref(node, "Link to this equation")
            writer.body.append("</span>")
        writer.body.append(_html(cut, r"\displaystyle") + "</div>\n")
    raise nodes.SkipNode
