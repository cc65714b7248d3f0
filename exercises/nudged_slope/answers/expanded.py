def slope(x, h):
    return 3 * x * x + 3 * x * h + h * h
