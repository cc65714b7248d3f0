"""Steps through one run of a learner's code, forwards and back, with a prompt at every step.

In the sandbox, `routines` has `walk` run the code. `recorder` writes down the variables at each
step, and `evaluator` runs it again as far as one step and stays there. In the app, `debugger`
chooses what to run and `prompt` keeps what was typed. Stages are compared in the app, by
`stage_marks`, so the sandbox is given nothing of the solution.
"""
