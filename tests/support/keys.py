"""What must hold of every screen's table of keys."""

from collections import Counter

from tui.terminal.keys import KEPT_BY_VS_CODE


def check_table(app):
    """Each key has one action, and each action a key that VS Code passes on."""
    screen, shared = app.screen, app.keys_everywhere()
    here = [row for row in screen.keys() if row.keys not in [row.keys for row in shared]]  # noqa: SIM118
    groups = [group for row in here + shared for group in row.groups]
    counts = Counter(key for group in groups for key in group)
    assert [key for key, count in counts.items() if count > 1] == []
    assert [group for group in groups if set(group) <= KEPT_BY_VS_CODE] == []
    # Letters cannot stand in where they are typed.
    if screen.is_typing():
        named = [[key for key in group if len(key) > 1 and key != "slash"] for group in groups]
        assert [group for group in named if group and set(group) <= KEPT_BY_VS_CODE] == []
