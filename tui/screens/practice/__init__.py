"""The screens of practice, review and placement."""
