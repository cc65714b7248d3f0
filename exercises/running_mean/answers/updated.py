class RunningMean:
    def __init__(self):
        self.so_far, self.n = 0, 0

    def add(self, value):
        self.n += 1
        self.so_far += (value - self.so_far) / self.n

    def mean(self):
        return self.so_far
