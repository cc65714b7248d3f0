def confusion_matrix(y_true, y_pred):
    classes = sorted(set(y_true) | set(y_pred))
    place = {label: position for position, label in enumerate(classes)}
    matrix = [[0] * len(classes) for _ in classes]
    for true, predicted in zip(y_true, y_pred, strict=True):
        matrix[place[true]][place[predicted]] += 1
    return matrix
