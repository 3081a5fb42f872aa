"""Stores text in the field `aside`, which `test_text_mark.py` adds, and prints each place where it should not be."""

from tests.support.receivers import Receiver, only_loopback
from tests.support.retention import daily_pass, erase, keep, stored
from tests.support.tenants import Tenant, ok, without_index_lag
from tests.support.webhooks import Hook
from thumbtally_cli.local.stack import LocalStack


def talk(tenant, user):
    """The user writes a message and a vote in a shared conversation. Returns the text that both hold."""
    aside = f"An aside by {user}"
    messages = [
        {"id": f"{user}-asks", "role": "user", "userId": user, "aside": aside},
        {"id": user, "role": "assistant"},
    ]
    ok(tenant.http.post("/v1/conversations/c1/messages", json={"members": ["ann", "bob"], "messages": messages}))
    assert ok(tenant.vote(0, user, message=user, aside=aside))["feedback"]["aside"] == aside
    assert aside in tenant.http.get("/v1/conversations/c1/messages").text
    return aside


def leaks(tenant):
    with Receiver() as with_text, Receiver() as without_text:
        hook_with_text = Hook(tenant, with_text, includeText=True)
        hook_without_text = Hook(tenant, without_text)
        anns, bobs = talk(tenant, "ann"), talk(tenant, "bob")
        assert anns in str(hook_with_text.events())
        assert len(hook_without_text.events()) == 2
        if anns in str(hook_without_text.events()):
            yield "in a webhook without text"

    if anns in str(list(tenant.stack.services.analytics.table.scan())):
        yield "in the analytics"

    erase(tenant, "ann")
    assert bobs in stored(tenant)
    if anns in stored(tenant):
        yield "after an erasure"

    keep(tenant, text=30)
    daily_pass(tenant, days_on=31)
    if bobs in stored(tenant):
        yield "after retention"


if __name__ == "__main__":
    with LocalStack() as stack, only_loopback():
        without_index_lag(stack)
        for place in leaks(Tenant(stack)):
            print(place)
