import asyncio

import httpx
import pytest

from thumbtally.client import ApiError, AsyncClient


def test_votes_are_cast_together_and_read_back_across_pages(tenant, live_url):
    raters = ["ann", "bob", "cy"]

    async def use():
        async with AsyncClient(live_url, tenant.key) as client:
            await client.register_messages("c1", [{"id": "m1", "role": "assistant"}], members=raters)
            await asyncio.gather(*(client.rate("c1", "m1", 1, rater=rater) for rater in raters))
            with pytest.raises(ApiError, match="No such conversation"):
                await client.rate("c1", "m1", 1, rater="a stranger")
            tenant.settle()
            assert (await client.get_feedback_aggregate("thumbs", "count")).value == 3
            return [record.feedback_user_id async for record in client.iter_feedback(limit=2)]

    assert sorted(asyncio.run(use())) == raters


def test_a_vote_whose_answer_is_lost_is_stored_once(tenant, live_url):
    statuses = []

    class LosesTheFirstAnswer(httpx.AsyncHTTPTransport):
        async def handle_async_request(self, request):
            response = await super().handle_async_request(request)
            statuses.append(response.status_code)
            if len(statuses) == 1:
                await response.aclose()
                raise httpx.ReadTimeout("lost")
            return response

    async def use():
        async with AsyncClient(live_url, tenant.key, transport=LosesTheFirstAnswer()) as client:
            await client.rate("c1", "m1", 1, rater="alice")

    tenant.register()
    asyncio.run(use())
    assert (statuses, len(tenant.live())) == ([201, 200], 1)
