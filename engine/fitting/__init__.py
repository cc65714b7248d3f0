"""What the course uses but does not teach: solvers, further models, and ways to split rows."""
