"""Runs a learner's code in a separate, limited process.

    client  --job-->  helper  --fork-->  supervisor  --fork-->  child

The helper has numpy loaded and does nothing but fork. One supervisor watches each job. Only the
child runs the learner's code: it is given inputs, never answers, and replies in JSON. In a
room, the child is also confined by the kernel.
"""
