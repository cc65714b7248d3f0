"""A room's limits and patience. docs/limits.md states them."""

SEATS = 100
NAMES = 1000
NAME_CHARACTERS = 32
SHORTEST_PASSWORD = 4
ANNOUNCEMENT_CHARACTERS = 200
OPTION_CHARACTERS = 70
QUIZ_MINUTES = 240
JOINING_FROM_ONE_ADDRESS = 128
JOINING = 1024
SEAT_BYTES = 2 << 30
LEARNER_BYTES = 128 << 20
LEARNER_FILES = 20_000

NOTICE_SECONDS = 8 * 3600
"""How long an announcement, an invitation or a vote calls for attention."""
LOGIN_SECONDS = 300
KEEPALIVE_SECONDS = 10.0
MISSED_KEEPALIVES = 3
STALL_SECONDS = 30.0
"""How long a client may refuse its output."""
SECONDS_TO_LEAVE = 2.0
"""How long a seat has to save and end, before it is killed."""
