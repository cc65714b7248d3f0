class RunningMean:
    def __init__(self):
        """Start with no numbers."""
        self.total = 0
        self.count = 0

    def add(self, value):
        """Take in one number."""
        self.total += value
        self.count += 1

    def mean(self):
        """The mean of the numbers so far."""
        mean = self.total / self.count
        return mean


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    a = RunningMean()
    a.add(2)
    a.add(7)
    print(a.mean())
