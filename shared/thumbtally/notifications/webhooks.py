"""Adding, testing and removing a tenant's webhooks."""

from dataclasses import dataclass, replace

from thumbtally.errors import IdempotencyKeyReused, InvalidInput, NotFound
from thumbtally.model.identity import digest, random_id
from thumbtally.model.instants import iso_of
from thumbtally.model.notifications import Progress, Webhook
from thumbtally.notifications import addresses, posting
from thumbtally.notifications import stored_filters as filters
from thumbtally.storage.notifications.store import NotificationItems
from thumbtally.wiring import Services
from thumbtally_functions.notifications import wire

MOST_WEBHOOKS = 10
_UNKNOWN = "No webhook has this id."


@dataclass(frozen=True)
class Webhooks:
    services: Services
    tenant: str

    def add(self, asked: wire.WebhookRequest) -> Webhook:
        new = self._described(asked)
        head = self.services.queries.change_log(self.tenant).head
        subjects = {event.partition(".")[0] for event in new.events}

        def decide(items: NotificationItems) -> None:
            roster, known = items.roster(), items.webhook(new.webhook_id)
            if known:
                if replace(new, secret=known.secret, created=known.created) != known:
                    raise IdempotencyKeyReused("This idempotency key made a webhook with other fields.")
                # The first answer never arrived, so nobody has that secret, and no secret is ever given twice.
                items.set_webhook(new.webhook_id, replace(known, secret=new.secret))
                return
            if len(roster.webhooks) >= MOST_WEBHOOKS:
                raise InvalidInput("webhooks", f"a tenant can have at most {MOST_WEBHOOKS}; remove one first")
            change = head.changes if "feedback" in subjects else None
            notice = roster.notices if "alert" in subjects else None
            items.set_roster(replace(roster, webhooks=(*roster.webhooks, new.webhook_id)))
            items.set_webhook(new.webhook_id, new)
            items.set_progress(
                new.webhook_id,
                Progress(new.webhook_id, head.log, change, notice, told_until=new.created, not_before=new.created),
            )

        self.services.notifications.transact(self.tenant, decide)
        if "feedback" in subjects:
            self.services.analytics.set_waking(self.tenant, True)
        return new

    def all(self) -> list[tuple[Webhook, Progress]]:
        store = self.services.notifications
        progress = {each.webhook_id: each for each in store.progress(self.tenant)}
        oldest_first = sorted(store.webhooks(self.tenant), key=lambda webhook: webhook.created)
        return [(each, progress[each.webhook_id]) for each in oldest_first if each.webhook_id in progress]

    def remove(self, webhook_id: str) -> None:
        found = False

        def decide(items: NotificationItems) -> None:
            nonlocal found  # It is gone already if an earlier attempt landed unacknowledged.
            if webhook_id in (roster := items.roster()).webhooks:
                found = True
                items.set_roster(replace(roster, webhooks=tuple(id_ for id_ in roster.webhooks if id_ != webhook_id)))
                items.set_webhook(webhook_id, None)
                items.set_progress(webhook_id, None)

        self.services.notifications.transact(self.tenant, decide)
        if not found:
            raise NotFound(_UNKNOWN)

    def test(self, webhook_id: str) -> posting.Outcome:
        if (webhook := self.services.notifications.reading(self.tenant).webhook(webhook_id)) is None:
            raise NotFound(_UNKNOWN)
        now = self.services.clock()
        event = {"type": "webhook.test", "timestamp": iso_of(now), "data": {"webhookId": webhook_id}}
        for_slack = {"text": "This is a test from Thumbtally. Its messages will arrive here."}
        outcome = posting.post(webhook, random_id(), for_slack if webhook.format == "slack" else event)

        def note(items: NotificationItems) -> None:
            if progress := items.progress(webhook_id):
                failed = replace(progress, last_error=outcome.error, last_error_at=now)
                items.set_progress(webhook_id, failed if outcome.error else replace(progress, retry_at=now))

        self.services.notifications.transact(self.tenant, note)
        return outcome

    def _described(self, asked: wire.WebhookRequest) -> Webhook:
        try:
            target = addresses.target_of(asked.url, posting.allowed_networks())
        except addresses.NotAllowed as refusal:
            raise InvalidInput("url", str(refusal)) from None
        return Webhook(
            webhook_id=f"wh_{digest(self.tenant, asked.idempotency_key or random_id())}",
            url=asked.url,
            secret=posting.new_secret(),
            events=tuple(dict.fromkeys(asked.events)),
            filters=filters.to_store(asked.filters or {}),
            format=asked.format or ("slack" if target.host == wire.SLACK_HOST else "json"),
            include_text=asked.include_text,
            delay_seconds=asked.delay_seconds,
            created=self.services.clock(),
        )
