"""Finds what is right in a wrong answer, the first thing that is not, and its line.

`tutor` asks and `wording` tells, in the app. `brief` is what they send to the sandbox, where
`routines` runs traced and edited copies of the answer. Nothing here can give a pass.
"""
