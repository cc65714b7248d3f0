def slope(x, h):
    right = x + h
    return (right**3 - x**3) / (right - x)
