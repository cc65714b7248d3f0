import re
from itertools import product

import numpy as np

from coursekit.authoring.labs import LabState
from coursekit.course.contents import find_step


def blocks(address):
    """The blocks of the step at `lesson/step`, with their figures filled in."""
    item, position = find_step(address)
    return item.lesson.blocks(item.lesson.steps[position])


def numbers_in(shown):
    return set(re.findall(r"\d+(?:\.\d+)?", repr(shown)))


def view(lab, **settings):
    return lab.view(LabState(lab).settings | settings)


def settings_that_meet(lab, challenge_id, sliders, **fixed):
    challenge = next(c for c in lab.challenges() if c.id == challenge_id)
    state = LabState(lab)
    moving = [control for control in state.controls if control.key in sliders]
    grids = [map(c.snap, np.arange(c.low, c.high + c.step / 2, c.step)) for c in moving]
    states = (
        {**state.settings, **fixed, **dict(zip(sliders, at, strict=True))} for at in product(*grids)
    )
    met = [state for state in states if challenge.is_met(state)]
    assert met
    return met
