from statistics import fmean


def zero_one_loss(actual, predicted):
    hits = [actual[i] == predicted[i] for i in range(len(actual))]
    print("hits:", hits)
    return 1 - fmean(hits)
