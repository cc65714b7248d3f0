import pytest

from coursekit.authoring.markup import read_blocks


@pytest.mark.parametrize("options", ["- [ ] a\n  why", "- [x] a\n  why\n- [x] b"])
def test_a_malformed_question_is_refused(options):
    with pytest.raises(ValueError, match="one right option"):
        list(read_blocks(f"```question\nWhich?\n{options}\n```"))
