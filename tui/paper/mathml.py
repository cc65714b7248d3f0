"""A formula as MathML, which browsers typeset with no script and no font to fetch."""

import html
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element

from tui.render.formula import side_by_side

_UNSAFE_ATTRIBUTES = ("href", "style", "class")


def as_mathml(tex: str) -> str:
    """Equations that stand side by side are kept apart, so that a line can break between them."""
    try:
        return " ".join(map(_equation, side_by_side(tex)))
    except Exception:  # The library's errors have no common base.
        return f"<code>{html.escape(tex)}</code>"


def _equation(tex: str) -> str:
    # `convert` unescapes all that it writes, which would let \text{<b>} become a tag.
    root = convert_to_element(tex)
    root.set("displaystyle", "true")
    for element in root.iter():
        element.text = html.unescape(element.text or "")
        if element.tag == "mi" and "Α" <= element.text <= "Ω":  # TeX sets these upright.
            element.set("mathvariant", "normal")
        for name in _UNSAFE_ATTRIBUTES:
            element.attrib.pop(name, None)
    return ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)
