from coursekit.course.contents import find_step


def blocks(address):
    """The blocks of the step at `lesson/step`, with their figures filled in."""
    item, position = find_step(address)
    return item.lesson.blocks(item.lesson.steps[position])
