import numpy as np


def confusion_matrix(y_true, y_pred):
    classes = np.unique(np.concatenate([y_true, y_pred]))
    return np.array([[np.sum((y_true == a) & (y_pred == b)) for b in classes] for a in classes])
