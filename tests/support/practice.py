def option_of(answering, correct):
    return next((n, o) for n, o in enumerate(answering.question.options) if o.correct == correct)


def respond(answering, correct):
    number, option = option_of(answering, correct)
    if answering.question.is_numeric:
        answering.typed = option.text
        answering.submit()
    else:
        answering.choose(number)


def keys_for(answering, correct):
    number, option = option_of(answering, correct)
    typed = [*option.text.replace("−", "-"), "enter"]
    return typed if answering.question.is_numeric else ["abcde"[answering.order.index(number)]]
