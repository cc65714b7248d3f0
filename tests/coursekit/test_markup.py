import pytest

from coursekit.authoring.markup import read_blocks, read_steps


def test_a_step_can_be_marked_optional():
    steps = read_steps("## A {#x .optional}\na\n## B {.optional}\nb\n## C .optional\nc\n")
    assert [(step.id, step.title, step.is_optional) for step in steps] == [
        ("x", "A", True),
        ("b", "B", True),
        ("c-optional", "C .optional", False),
    ]


@pytest.mark.parametrize("options", ["- [ ] a\n  why", "- [x] a\n  why\n- [x] b"])
def test_a_malformed_question_is_refused(options):
    with pytest.raises(ValueError, match="one right option"):
        list(read_blocks(f"```question\nWhich?\n{options}\n```"))
