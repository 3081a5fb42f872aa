"""Release 1 stored only the digest of a conversation's id. Its unrated answers can still be reviewed."""

from tests.compatibility.recordings import KEYS, unpack_folder
from tests.support.tenants import Tenant, feedback_path, ok
from thumbtally_cli.local.stack import LocalStack
from thumbtally_cli.recovery.verify import verify


def conversations(tenant):
    tenant.settle()
    return {each["modelId"]: each["conversationId"] for each in ok(tenant.http.get("/v1/answers"))["answers"]}


def test_a_stand_in_leads_to_its_conversation_until_the_id_is_known(tmp_path):
    with LocalStack(unpack_folder(tmp_path)) as stack:
        acme, _, tenant = (Tenant(stack, name, key) for name, key in KEYS.items())
        stand_in = conversations(tenant)["small"]
        assert stand_in.startswith("thumbtally-digest:")
        messages = [ok(tenant.http.get(f"/v1/conversations/{name}/messages")) for name in (stand_in, "c1")]
        assert messages[0] == messages[1]
        assert acme.http.get(f"/v1/conversations/{stand_in}/messages").json() != messages[0]
        assert tenant.vote(user="eve", conversation=stand_in).status_code == 404

        dana = tenant.personal("dana")
        for name, value in ((stand_in, 1), ("c1", 0), (stand_in, 1)):
            ok(dana.post(feedback_path(name), json={"feedbackType": "thumbs", "value": value}))
        ok(tenant.vote(1))
        assert [vote["value"] for vote in tenant.live()] == [1, 1]
        assert ok(tenant.http.get("/v1/analytics/agreement"))["messages"] == 1

        tenant.register(message="m2", modelId="small")
        assert conversations(tenant)["small"] == "c1"
        ok(tenant.http.delete(f"/v1/conversations/{stand_in}"))
        assert list(conversations(tenant)) == ["large"]
        assert tenant.live() == verify(stack.services, 0).differences == []
