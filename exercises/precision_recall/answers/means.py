def precision_recall(y_true, y_pred):
    precision = y_true[y_pred == 1].mean() if y_pred.any() else 0.0
    recall = y_pred[y_true == 1].mean() if y_true.any() else 0.0
    return [precision, recall]
