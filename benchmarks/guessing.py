"""How far a learner gets by the look of the options alone, knowing nothing of the subject.

`python -m benchmarks.guessing [LESSON...]` gives each rule's lead over chance, and for the lessons
named, the questions that the best rules get right. Options are shuffled, so position is no tell.
"""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import mean, median

from coursekit.authoring.markup import Question, question_in
from coursekit.course.concepts import all_lessons
from coursekit.course.contents import Lesson
from coursekit.course.search import fold
from coursekit.i18n import LANGUAGES, set_language

MOST_LEAD = 0.08

_REASON = r": |; |, \w+ \w+ \w+|\b(since|because|so|porque|pues|ya que|asi que)\b"
_ABSOLUTE = (
    r"\b(always|never|only|every\w*|all|exactly|must|any"
    r"|siempre|nunca|solo|tod[oa]s?|exactamente|cualquier\w*)\b"
)
_HEDGE = (
    r"\b(may|might|can|perhaps|probably|often|usually|about|some|on average"
    r"|pueden?|quizas?|probablemente|suelen?|a menudo|cerca de|algun[oa]s|en promedio)\b"
)
_DISMISSAL = r"^(con )?(neither|none|nothing|either|both|ningun[oa]?|nada|amb[oa]s|da igual)\b"
_NEGATION = r"\b(no|not|cannot|nor|ni)\b"
_CONTRAST = r"\b(but|though|yet|pero|aunque|sino)\b"

Feature = Callable[[str, Sequence[str], str], float]
"""A number for one option, given the other options and the prompt."""


def _words(text: str, shortest: int = 1) -> set[str]:
    return {word for word in re.findall(r"[\w.]*\w", text) if len(word) >= shortest}


def _has(pattern: str) -> Feature:
    return lambda text, others, prompt: bool(re.search(pattern, text))


def _likeness(text: str, others: Sequence[str], prompt: str) -> float:
    mine = _words(text)
    return sum(len(mine & _words(other)) / max(len(mine | _words(other)), 1) for other in others)


def _same_opening(text: str, others: Sequence[str], prompt: str) -> float:
    return sum(re.split(r"\W", other)[0] == re.split(r"\W", text)[0] for other in others)


def _unusual_length(text: str, others: Sequence[str], prompt: str) -> float:
    return abs(len(text) - median(map(len, [text, *others])))


def _unusual_number(text: str, others: Sequence[str], prompt: str) -> float:
    found = [re.search(r"\d+(\.\d+)?", option) for option in (text, *others)]
    numbers = [float(number[0]) for number in found if number]
    return len(numbers) == len(found) and numbers[0] in (min(numbers), max(numbers))


def _odd_in_reason(text: str, others: Sequence[str], prompt: str) -> float:
    return all(bool(re.search(_REASON, o)) != bool(re.search(_REASON, text)) for o in others)


FEATURES: dict[str, Feature] = {
    "length": lambda text, others, prompt: len(text),
    "number of words": lambda text, others, prompt: len(text.split()),
    "distance from the middle length": _unusual_length,
    "a reason attached": _has(_REASON),
    "alone in having or lacking a reason": _odd_in_reason,
    "an absolute word": _has(_ABSOLUTE),
    "a hedge": _has(_HEDGE),
    "neither, nothing or both": _has(_DISMISSAL),
    "a negation": _has(_NEGATION),
    "a contrast": _has(_CONTRAST),
    "a digit": _has(r"\d"),
    "the largest or smallest number": _unusual_number,
    "likeness to the other options": _likeness,
    "the same first word as others": _same_opening,
    "words of the prompt": lambda text, others, prompt: len(_words(text, 4) & _words(prompt, 4)),
}


def questions(lessons: Iterable[Lesson]) -> Iterator[tuple[str, Question]]:
    """Those with options to choose from, in the present language."""
    for lesson in lessons:
        for step in lesson.steps:
            if (question := question_in(lesson.blocks(step))) and not question.is_numeric:
                yield f"{lesson.id}/{step.id}", question


def leads(question: Question) -> Iterator[tuple[str, float]]:
    """Each rule's chance of being right, less that of a blind guess. Ties are broken at random."""
    texts, prompt = [fold(option.text) for option in question.options], fold(question.prompt)
    right = [option.correct for option in question.options].index(True)
    for name, feature in FEATURES.items():
        values = [feature(t, texts[:n] + texts[n + 1 :], prompt) for n, t in enumerate(texts)]
        for end, best in (("most", max(values)), ("least", min(values))):
            chance = 1 / values.count(best) if values[right] == best else 0
            yield f"{end}: {name}", chance - 1 / len(values)


def mean_leads(asked: Iterable[Question]) -> dict[str, float]:
    """By rule, the best first."""
    each = [dict(leads(question)) for question in asked]
    means = {rule: mean(one[rule] for one in each) for rule in each[0]}
    return dict(sorted(means.items(), key=lambda pair: -pair[1]))


def main(names: Sequence[str]) -> None:
    for code in LANGUAGES:
        set_language(code)
        asked = dict(questions(one for one in all_lessons() if not names or one.id in names))
        if not asked:
            sys.exit("No such lesson has a question with options.")
        print(f"{code}: {len(asked)} questions. The whole course must stay under +{MOST_LEAD:.0%}.")
        for rule, lead in list(mean_leads(asked.values()).items())[:5]:
            won = [at for at, question in asked.items() if dict(leads(question))[rule] > 0]
            print(f"  {lead:+4.0%} {rule}", *(won if names and lead >= MOST_LEAD else ()))


if __name__ == "__main__":
    main(sys.argv[1:])
