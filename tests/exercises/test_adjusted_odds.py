from coursekit.course.exercise import all_exercises
from coursekit.grading.reference import Reference


def test_the_given_fit_allows_a_column_for_every_school():
    """The columns then repeat the intercept, which must not matter to tutoring on any seed."""
    exercise, names = all_exercises()["adjusted-odds"], {}
    source = exercise.solution.source
    assert "drop_first=True, " in source
    exec(source.replace("drop_first=True, ", ""), names)
    for seed in range(10):
        hidden = Reference(exercise, seed).groups[-1].cases[-1]
        assert hidden.mismatch(hidden.case.evaluate(names)) is None
