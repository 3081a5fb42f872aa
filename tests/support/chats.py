"""One conversation, as a host sends and reads it."""

import json

from tests.support.tenants import ok

CALL = {"id": "call_1", "type": "function", "function": {"name": "locate", "arguments": '{"city": "Lima"}'}}
TOOLS = [{"type": "function", "function": {"name": "locate", "parameters": {"type": "object"}}}]


def user(content=None, **fields):
    return {"role": "user", "content": content, **fields}


def answer(content=None, **fields):
    return {"role": "assistant", "content": content, **fields}


def system(content=None, **fields):
    return {"role": "system", "content": content, **fields}


class Chat:
    def __init__(self, tenant, conversation="c1"):
        self.tenant, self.http, self.path = tenant, tenant.http, f"/v1/conversations/{conversation}/messages"

    def post(self, *messages, **body):
        """The response, whatever its status."""
        return self.http.post(self.path, content=json.dumps({"members": ["alice"], "messages": messages, **body}))

    def send(self, *messages, **body):
        """The ids of the messages."""
        return [placed["id"] for placed in ok(self.post(*messages, **body))["messages"]]

    def patch(self, message, **fields):
        return self.http.patch(f"{self.path}/{message}", json=fields)

    def erase(self, user_id):
        ok(self.http.post("/v1/erasures", json={"userId": user_id}))
        self.tenant.settle()

    def page(self):
        return ok(self.http.get(self.path))

    def stored(self, *fields):
        return [tuple(message[field] for field in fields) for message in self.page()["messages"]]

    def tree(self):
        """Each message's content, after the sequence of its parent."""
        sequences = dict(self.stored("id", "sequence"))
        return [(sequences.get(parent), content) for parent, content in self.stored("parentId", "content")]

    def given_to(self, answer_id):
        """The contents of the system prompts that the answer was given."""
        by_id = {message["id"]: message for message in self.page()["messages"]}
        message = by_id[answer_id]
        if message["systemIds"] is not None:
            return [by_id[each]["content"] for each in message["systemIds"]]
        contents = []
        while message["parentId"]:
            message = by_id[message["parentId"]]
            if message["role"] == "system":
                contents.insert(0, message["content"])
        return contents

    def contents(self):
        return [content for (content,) in self.stored("content")]

    def answers(self, **filters):
        """The tenant's count of answers for each model."""
        groups = self.tenant.analytics(groupBy="modelId", include="answers", **filters)["groups"]
        return {group["dimensions"]["modelId"]: group["answers"] for group in groups}

    def turns(self):
        """What each message says, without the fields that are empty."""
        names = ("role", "content", "name", "toolCalls", "toolCallId", "hasStandIns")
        return [{name: message[name] for name in names if message[name]} for message in self.page()["messages"]]
