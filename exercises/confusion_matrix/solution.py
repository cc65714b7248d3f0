import numpy as np


def confusion_matrix(y_true, y_pred):
    """K by K counts: rows true, columns predicted, labels sorted."""
    classes = sorted(set(y_true) | set(y_pred))
    # A label is not a position, so look each one up.
    position = {label: k for k, label in enumerate(classes)}
    size = len(classes)
    matrix = np.zeros((size, size), dtype=int)
    for true, predicted in zip(y_true, y_pred):
        matrix[position[true], position[predicted]] += 1
    return matrix


if __name__ == "__main__":
    # Run executes this block and the check ignores it. Experiment here.
    y_true = np.array(["dog", "cat", "cat", "owl", "cat"])
    y_pred = np.array(["dog", "cat", "dog", "dog", "cat"])
    print(confusion_matrix(y_true, y_pred))
