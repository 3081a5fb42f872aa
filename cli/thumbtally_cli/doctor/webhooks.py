"""Whether a vote reaches a webhook, through the analytics table's stream, the notifier and the courier."""

from thumbtally.client import ApiError
from thumbtally_cli.doctor.trial import Finding, NotTried, Trial


def a_vote_is_posted(trial: Trial) -> None:
    """The receiver is the API's own /health, which refuses a POST. Any answer at all shows that one was made."""
    own = trial.http.build_request("POST", "/health").url.copy_with(userinfo=b"")
    try:
        made = trial.client.create_webhook(str(own), events="feedback.added", conversation_id=trial.conversation)
    except ApiError as error:
        if error.status in (400, 403):
            raise NotTried(str(error)) from None
        raise

    def last_error() -> str:
        return next(one.last_error or "" for one in trial.client.list_webhooks() if one.webhook_id == made.webhook_id)

    try:
        trial.vote("webhook")
        if not trial.comes_true(lambda: bool(last_error())):
            raise Finding(
                f"No delivery was tried within {trial.wait_seconds:g} s. Look at the triggers and the logs of "
                "NotifierFunction and CourierFunction, and at the NotificationErrors alarm."
            )
        error_text = last_error()
        if "answered" not in error_text:
            raise Finding(f"The courier could not reach this API's own URL. {error_text}")
    finally:
        trial.client.delete_webhook(made.webhook_id)
