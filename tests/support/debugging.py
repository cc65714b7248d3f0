from coursekit.course.exercise import all_exercises
from coursekit.grading.attempt import Attempt
from coursekit.sandbox.job import Job, Limits
from coursekit.tutor.debugger import wording
from coursekit.tutor.debugger.debugger import Debugger
from coursekit.tutor.debugger.prompt import Entry


def debug_program(sandbox, path, source, cpu_seconds=5):
    attempt = Attempt(sandbox, Job(b"", str(path)))  # Its own run is of no interest.
    debugger = Debugger(attempt)
    debugger.job = Job(source.encode(), str(path), limits=Limits(cpu_seconds))
    debugger.record()
    return debugger


def debug_answer(sandbox, path, exercise_id, source):
    exercise = all_exercises()[exercise_id]
    debugger = Debugger(Attempt.unasked(sandbox, exercise, source.encode(), path))
    debugger.record()
    debugger.look_closer()
    return debugger


def say(prompt, text, position=-1):
    prompt.evaluate(entry := Entry(text), position)
    output, problems = wording.reply(entry, prompt.debugger.job)
    return "\n".join(filter(None, [output, *problems]))
