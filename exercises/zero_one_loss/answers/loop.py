def zero_one_loss(y_true, y_pred):
    errors = 0
    for truth, guess in zip(y_true, y_pred, strict=True):
        if truth != guess:
            errors += 1
    return errors / len(y_true)
