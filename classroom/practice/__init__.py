"""Practice, review and placement: what a learner remembers, and what to ask next."""
