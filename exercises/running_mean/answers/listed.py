class RunningMean:
    def __init__(self):
        self.seen = []

    def add(self, value):
        self.seen.append(value)

    def mean(self):
        return sum(self.seen) / len(self.seen)
