import math


def log_product(numbers):
    total = 0
    for number in numbers:
        total += math.log(number)
    return total
