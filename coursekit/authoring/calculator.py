"""Works out what is typed in the number box, such as 1/(1 + e^-0,5). It never runs Python.

sum     = product (+|- product)*  |  signed : signed
product = signed (*|/ signed)*, where 2pi and 2(3) multiply too
signed  = (+|-)* atom [%] [^ signed]
atom    = number | constant | [function] (sum)
"""

import decimal
import re
from collections.abc import Callable
from decimal import Decimal

from coursekit.i18n import _

LONGEST = 100
_DIGITS_KEPT = 12
_CONTEXT = decimal.Context(
    prec=30,
    Emin=-999,
    Emax=999,
    traps=[decimal.Overflow, decimal.Underflow, decimal.DivisionByZero, decimal.InvalidOperation],
)
_NOISE = Decimal("1e-25")
_CONSTANTS = {"e": _CONTEXT.exp(1), "pi": Decimal("3.14159265358979323846264338328")}
_FUNCTIONS: dict[str, Callable[[Decimal], Decimal]] = {
    "exp": Decimal.exp,
    "ln": Decimal.ln,
    "log": Decimal.ln,  # As everywhere in the course, and in numpy.
    "log2": lambda value: value.ln() / Decimal(2).ln(),
    "log10": Decimal.log10,
    "sqrt": Decimal.sqrt,
}
_CLOSERS = {"(": ")", "[": "]"}
_SYNONYMS = {"−": "-", "–": "-", "×": "*", "·": "*", "x": "*", "÷": "/", "**": "^"}
_SYNONYMS |= {"π": "pi", "√": "sqrt", "²": "^ 2", "³": "^ 3"}
_SYMBOLS = {*"+-*/:^%()[]"}
_MIXED = re.compile(r"([0-9]+) +([0-9]{1,2})/([0-9]+)(?![0-9.,])")
_TOKEN = re.compile(
    rf"{_MIXED.pattern}"
    r"|[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9])(?:[.,][0-9]+)?"  # 10 000
    r"|[0-9.,]+(?:e[-+]?[0-9]+)?|log10|log2|[a-zñáéíóú]+|\*\*|\S"
)
_DECIMAL = re.compile(r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?")
THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\1[0-9]{3})*")
# Few would write a decimal with these zeros at its end.
_DOUBTFUL = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{2}0|\.[0-9]00)")


class Unreadable(ValueError):
    """Its text tells the learner why."""


class Unfinished(Unreadable):
    """More typing could put it right."""


def calculate(text: str) -> Decimal:
    """The value, to 12 significant digits."""
    if len(text) > LONGEST:
        raise Unreadable(_("That is too long: at most {count} characters.").format(count=LONGEST))
    tokens = _tokens(text)
    if len(tokens) == 4 and tokens[1::2] == ["/", "%"]:
        raise _ambiguous("(1/2)%", "1/(2%)")
    value = _evaluate(tokens)
    doubtful = [token for token in tokens if _DOUBTFUL.fullmatch(token)]
    in_thousands = [re.sub("[.,]", "", token) if token in doubtful else token for token in tokens]
    if doubtful and _evaluate(in_thousands) != value:
        small, large = (_number(doubtful[0]) * scale for scale in (1, 1000))
        raise _ambiguous(f"{small.normalize():f}", f"{large:.0f}")
    return value


def _tokens(text: str) -> list[str]:
    tokens = []
    for found in _TOKEN.finditer(text.lower()):
        tokens += _SYNONYMS[found[0]].split() if found[0] in _SYNONYMS else [found[0]]
    for token in tokens:
        if not (_is_number(token) or token in {*_SYMBOLS, *_CONSTANTS, *_FUNCTIONS}):
            is_begun = any(name.startswith(token) for name in (*_CONSTANTS, *_FUNCTIONS))
            if is_begun and text.lower().endswith(token):
                raise Unfinished(_("You can use exp, ln, log, sqrt, e and pi."))
            if token.isalpha():
                unknown = _("“{word}” is not a number. Use digits, or exp, ln, log, sqrt, e or pi.")
                raise Unreadable(unknown.format(word=token))
            raise Unreadable(_("“{text}” cannot be read.").format(text=token))
    return tokens


def _evaluate(tokens: list[str]) -> Decimal:
    try:
        with decimal.localcontext(_CONTEXT) as context:
            value = _Parser(tokens).whole()
            context.prec = _DIGITS_KEPT
            return value.normalize() + 0  # Adding makes -0 plain 0.
    except (decimal.Overflow, decimal.Underflow, decimal.InvalidOperation):
        raise Unreadable(_("That is too large or too small to work out.")) from None


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self._tokens, self._at = tokens, 0

    def whole(self) -> Decimal:
        value = self._sum()
        if self._next:
            raise self._misplaced()
        return value

    @property
    def _next(self) -> str:
        return self._tokens[self._at] if self._at < len(self._tokens) else ""

    def _take(self, *wanted: str) -> str:
        token = self._next
        if token not in wanted:
            return ""
        self._at += 1
        return token

    def _sum(self) -> Decimal:
        value = self._signed()
        if self._take(":"):
            value = _divide(value, self._signed())
            if self._next in ("+", "-", "*", "/", ":"):
                raise _ambiguous("(1:2)+3", "1:(2+3)")
            return value
        value = self._product(value)
        while sign := self._take("+", "-"):
            term = self._product(self._signed())
            value += term if sign == "+" else -term
            if abs(value) < abs(term) * _NOISE:  # So that 1/3*3 - 1 is 0.
                value = Decimal(0)
        if self._next == ":":
            raise _ambiguous("(1+2):3", "1+(2:3)")
        return value

    def _product(self, value: Decimal) -> Decimal:
        while (operator := self._take("*", "/")) or self._is_factor_next:
            factor = self._signed()
            value = _divide(value, factor) if operator == "/" else value * factor
            if operator == "/" and self._is_factor_next:
                raise _ambiguous("(1/2)*e", "1/(2*e)")
        return value

    @property
    def _is_factor_next(self) -> bool:
        """Whether a product goes on with no sign, as in 2pi."""
        return any(self._next in names for names in (_CLOSERS, _CONSTANTS, _FUNCTIONS))

    def _signed(self) -> Decimal:
        if sign := self._take("+", "-"):
            return self._signed() if sign == "+" else -self._signed()
        value = self._atom()
        if self._take("%"):
            value /= 100
        if not self._take("^"):
            return value
        exponent = self._signed()
        if self._is_factor_next and self._tokens[self._at - 1] not in _CLOSERS.values():
            raise _ambiguous("(e^2)*pi", "e^(2*pi)")
        return _power(value, exponent)

    def _atom(self) -> Decimal:
        if _is_number(token := self._next):
            self._at += 1
            if token in (".", ",") and not self._next:
                raise Unfinished(_("A number must come next."))
            return _number(token)
        if constant := self._take(*_CONSTANTS):
            return _CONSTANTS[constant]
        if function := self._take(*_FUNCTIONS):
            if self._next not in _CLOSERS:
                advice = _("{name} needs brackets, as in {name}(2).").format(name=function)
                raise Unreadable(advice) if self._next else Unfinished(advice)
            return _apply(function, self._atom())
        if opener := self._take(*_CLOSERS):
            value = self._sum()
            if self._take(_CLOSERS[opener]):
                return value
            raise self._misplaced() if self._next else Unfinished(_("A bracket is still open."))
        if not token:
            raise Unfinished(_("A number must come next."))
        raise Unreadable(_("A number is missing before “{text}”.").format(text=token))

    def _misplaced(self) -> Unreadable:
        if self._next in _CLOSERS.values():
            return Unreadable(_("“{text}” closes no bracket.").format(text=self._next))
        if self._next == "%":
            return Unreadable(_("A number is missing before “{text}”.").format(text="%"))
        return Unreadable(_("A sign such as * is missing before “{text}”.").format(text=self._next))


def _is_number(token: str) -> bool:
    return token.startswith(tuple("0123456789.,"))


def _number(token: str) -> Decimal:
    if mixed := _MIXED.fullmatch(token):
        whole, above, below = map(Decimal, mixed.groups())
        return whole + _divide(above, below)
    if _DECIMAL.fullmatch(digits := token.replace(" ", "")):
        return +Decimal(digits.replace(",", "."))
    if THOUSANDS.fullmatch(token):
        return Decimal(re.sub("[.,]", "", token))
    raise Unreadable(_("“{text}” is not a number.").format(text=token))


def _divide(above: Decimal, below: Decimal) -> Decimal:
    if not below:
        raise Unreadable(_("That divides by zero."))
    return above / below


def _power(base: Decimal, exponent: Decimal) -> Decimal:
    if not exponent:
        return Decimal(1)
    if not base:
        return base if exponent > 0 else _divide(Decimal(1), base)
    if base < 0 and exponent != exponent.to_integral_value():
        raise Unreadable(_("A negative number has only whole powers."))
    return base**exponent


def _apply(function: str, value: Decimal) -> Decimal:
    if function == "sqrt" and value < 0:
        raise Unreadable(_("A negative number has no square root."))
    if function.startswith("l") and value <= 0:
        raise Unreadable(_("Only a number above 0 has a logarithm."))
    return _FUNCTIONS[function](value)


def _ambiguous(one: str, other: str) -> Unreadable:
    advice = _("That can be read in two ways. Write it like {one} or {other}.")
    return Unreadable(advice.format(one=one, other=other))
