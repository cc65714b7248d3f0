"""What `clasifica validate` checks. It is here because much of it is about how things are drawn."""
