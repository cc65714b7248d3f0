def f(x):
    return x**3


def slope(x, h):
    return (f(x + h) - f(x)) / h
