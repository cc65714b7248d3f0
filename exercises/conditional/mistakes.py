from collections.abc import Callable

from coursekit.authoring.cases import Mistakes

MISTAKES = Mistakes()
Step = Callable[..., float]


@MISTAKES.swap("a_given_b", see="probability/conditional")
def condition_reversed(right: Step, both: int, only_a: int, only_b: int, neither: int) -> float:
    return right(both, only_b, only_a, neither)


@MISTAKES.swap("a_given_b", see="probability/conditional")
def joint_returned(right: Step, both: int, only_a: int, only_b: int, neither: int) -> float:
    return both / (both + only_a + only_b + neither)


@MISTAKES.swap("a_given_b", see="probability/conditional")
def taken_as_independent(right: Step, both: int, only_a: int, only_b: int, neither: int) -> float:
    return (both + only_a) / (both + only_a + only_b + neither)
