"""What a figure of agreement means, in a sentence or two. The API calls this the figure's reading.

The bounds for a reliable and a tentative alpha are Krippendorff's. The other bounds are ours.
"""

from thumbtally.statistics.agreement import AmongRaters, BetweenSources

_FEW_MESSAGES = 30
_RELIABLE_ALPHA = 0.8
_TENTATIVE_ALPHA = 0.667
_NEAR_CHANCE_ALPHA = 0.2
_CLOSE_CORRELATION = 0.7
_LOOSE_CORRELATION = 0.4


def _with_caution(reading: str, messages: int) -> str:
    if messages >= _FEW_MESSAGES:
        return reading
    noun = "message" if messages == 1 else "messages"
    return f"{reading} This rests on {messages} {noun}; score {_FEW_MESSAGES} or more."


def reading_among(found: AmongRaters) -> str:
    if not found.messages:
        return "No message has two raters yet. Have two people score the same sample."
    if found.alpha is None:
        reading = "Every vote is the same, so agreement cannot be told from habit."
    elif found.alpha >= _RELIABLE_ALPHA:
        reading = "The raters agree well enough to rely on their scores."
    elif found.alpha >= _TENTATIVE_ALPHA:
        reading = "The raters mostly agree. Draw only tentative conclusions from their scores."
    elif found.alpha >= _NEAR_CHANCE_ALPHA:
        reading = "The raters agree too little to rely on one person's score. Say more exactly what each value means."
    elif found.alpha > -_NEAR_CHANCE_ALPHA:
        reading = "The raters agree about as often as chance would have it. Say more exactly what each value means."
    else:
        reading = "The raters disagree more than chance would have it. Check that all read the scale the same way."
    return _with_caution(reading, found.messages)


def reading_between(found: BetweenSources, a: str, b: str, are_labels: bool) -> str:
    if found.exact is None:
        return f"No message has a vote from both {a} and {b} yet."
    same = f"They gave the same score to {found.exact:.0%} of the messages."
    if are_labels:
        reading = f"They gave the same label to {found.exact:.0%} of the messages."
    elif found.spearman is None:
        reading = f"One source gave every message the same score, so it ranks nothing. {same}"
    elif found.spearman >= _CLOSE_CORRELATION:
        reading = f"The ranking by {b} follows that by {a} closely. {same}"
    elif found.spearman >= _LOOSE_CORRELATION:
        reading = f"The ranking by {b} follows that by {a} only loosely: use it for trends, not single answers. {same}"
    else:
        reading = f"The ranking by {b} does not follow that by {a}, so one cannot stand in for the other. {same}"
    if found.mean_difference:
        direction = "higher" if found.mean_difference > 0 else "lower"
        reading += f" On average {b} scores {abs(found.mean_difference):.2g} {direction}."
    return _with_caution(reading, found.messages)
