"""The mathematics of the course. Every formula lives here, once."""
