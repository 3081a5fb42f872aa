"""A decision for a person to read: its verdict as a sentence, its warnings, and each side's figures."""

from thumbtally.client import Decision, FeedbackType, Side
from thumbtally_cli.display.stats_table import NO_FIGURE, figure_column, number, print_rows, span
from thumbtally_cli.terminal import one_line


def print_decision(decision: Decision, of: FeedbackType, heading: str, a: str, b: str) -> None:
    print(verdict(decision, of, a, b))
    for warning in decision.warnings:
        print(f"Warning: {one_line(warning.message)}")
    print()
    headings = ["raters", "votes", "answers", "raters' mean", "95% interval"]
    rows = [[name, *_cells(side, of.kind == "binary")] for name, side in ((a, decision.a), (b, decision.b))]
    print_rows([heading, *map(figure_column, headings)], rows)


def verdict(decision: Decision, of: FeedbackType, a: str, b: str) -> str:
    if decision.verdict == "too_few_raters" or decision.difference is None or decision.interval is None:
        return f"Too few raters to tell: {a} has {decision.a.raters:,} and {b} has {decision.b.raters:,}."
    binary = of.kind == "binary"
    unit = " points" if binary else ""
    low, high = decision.interval

    def amount(difference: float, sign: str = "") -> str:
        three_digits = float(f"{difference:.3g}")
        return f"{100 * difference:{sign}z.1f}" if binary else f"{three_digits:{sign}z,.12g}"

    if decision.verdict == "inconclusive":
        between = f"between {amount(low, '+')} and {amount(high, '+')}{unit}"
        return f"No clear difference: going from {a} to {b}, any difference is {between}."
    least, most = sorted([abs(low), abs(high)])
    margin = f"by {amount(abs(decision.difference))}{unit}, 95% interval {amount(least)} to {amount(most)}"
    if of.kind is None:
        return f"{b if decision.difference > 0 else a} is higher {margin}. Define the type to say which is better."
    winner = b if decision.verdict == "b_better" else a
    return f"{winner} is better{': lower' if of.higher_is_better is False else ''} {margin}."


def _cells(side: Side, as_share: bool) -> list[str]:
    answers = f"{side.answers:,}" if side.answers else NO_FIGURE
    return [f"{side.raters:,}", f"{side.votes:,}", answers, number(side.mean, as_share), span(side.interval, as_share)]
