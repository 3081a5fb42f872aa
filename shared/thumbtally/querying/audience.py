"""Which records a figure takes unless the caller says otherwise. Analytics, decisions and alerts all ask here.

A self-reported record is one that an end user's browser sent without a registered message, so nothing vouches for it.
"""

from typing import NamedTuple

from thumbtally.model.feedback_types import FeedbackType
from thumbtally.model.records import USER_SOURCE
from thumbtally.querying.filters import Filter
from thumbtally.querying.parameters import parse_filter
from thumbtally.schemas.filters import FilterParameters


class Audience(NamedTuple):
    filters: Filter
    leaves_out_self_reported: bool


def audience_of(feedback_type: FeedbackType, parameters: FilterParameters) -> Audience:
    filters = parse_filter(parameters).where("feedback_type", feedback_type.name)
    if parameters.self_reported is not None:
        return Audience(filters, leaves_out_self_reported=parameters.self_reported == "false")
    if feedback_type.definition is None:
        # A type that nobody defined may have only self-reported records, so its figures keep them.
        return Audience(filters, leaves_out_self_reported=False)
    return Audience(filters.self_reported(False), leaves_out_self_reported=True)


def counting_no_source_as_user(filters: Filter) -> Filter:
    """Let a filter for the source `user` also pass records that name no source, as a host's own code often sends."""
    if filters.only("feedback_source") != USER_SOURCE:
        return filters
    return filters.without({"feedback_source"}).where("feedback_source", USER_SOURCE, None)
