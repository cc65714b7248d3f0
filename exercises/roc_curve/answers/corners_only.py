from itertools import groupby


def roc_curve(y_true, scores):
    """Runs of one class make a single straight step."""
    blocks = {}
    for label, score in zip(y_true, scores, strict=True):
        blocks.setdefault(score, []).append(label)
    fp, tp = [0], [0]
    ranked = [blocks[score] for score in sorted(blocks, reverse=True)]
    for _, run in groupby(ranked, key=lambda block: sum(block) / len(block)):
        labels = [label for block in run for label in block]
        fp.append(fp[-1] + labels.count(0))
        tp.append(tp[-1] + labels.count(1))
    return [n / fp[-1] for n in fp], [n / tp[-1] for n in tp]
