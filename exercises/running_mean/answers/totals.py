class RunningMean:
    def __init__(self):
        self.total, self.count = 0, 0

    def add(self, value):
        self.total += value
        self.count += 1

    def mean(self):
        return self.total / self.count
