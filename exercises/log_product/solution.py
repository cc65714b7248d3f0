import math


def log_product(numbers):
    """The natural log of the product of the numbers."""
    logs = [math.log(number) for number in numbers]
    total = sum(logs)
    return total


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    print(log_product([0.5, 0.2]))
