"""What `evaluate --save` writes: the report, the predictions, and a script that repeats it."""
