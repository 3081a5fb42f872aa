"""Generated tenants in which each piece of text is a mark of its own, with a plain model of whose it is."""

import itertools
import random
import re
from dataclasses import dataclass, field

from tests.support.chats import Chat
from tests.support.retention import days_ago
from tests.support.tenants import ok

PEOPLE = ["person-ann", "person-bob", "person-cy"]
AGES = [0, 10, 25, 35, 50]
_NUMBERS = itertools.count()


def marks_in(text):
    return set(re.findall(r"mark\d+x", text))


@dataclass(eq=False)
class Message:
    id: str
    role: str
    parent: "Message | None"
    user: str | None
    trace: str | None
    age: int
    marks: set = field(default_factory=set)
    erased: bool = False

    def ancestors(self):
        above = self.parent
        while above:
            yield above
            above = above.parent

    def asker(self):
        return next((each for each in [self, *self.ancestors()] if each.role == "user"), None)

    def caller(self):
        """The answer whose tool result this is."""
        return next((each for each in self.ancestors() if each.role not in ("tool", "system")), None)


@dataclass
class Conversation:
    id: str
    members: set
    messages: list = field(default_factory=list)
    tool_marks: set = field(default_factory=set)
    voters: set = field(default_factory=set)
    """Each live vote, as its rater and message."""


@dataclass(eq=False)
class Record:
    rater: str | None
    user: str | None
    age: int
    conversation: str | None = None
    thread: str | None = None
    trace: str | None = None
    marks: set = field(default_factory=set)
    answer: Message | None = None


class RandomTenant:
    def __init__(self, tenant, seed):
        self.tenant, self._chance = tenant, random.Random(seed)
        self.conversations, self.records = [], []
        self._traces = [None, None, *(f"trace-{number}" for number in range(6))]
        for number in range(8):
            self._converse(f"c{number}")
        for _ in range(10):
            self._note()

    def marks(self):
        owners = [*self.records, *(message for each in self.conversations for message in each.messages)]
        return set().union(*(each.marks for each in owners), *(each.tool_marks for each in self.conversations))

    def erase(self, person):
        """Takes the person out of the model. Returns the marks that are theirs to see, and the receipt."""
        own = [each for each in self.conversations if each.members == {person}]
        self.conversations = [each for each in self.conversations if each not in own]
        theirs, messages = set(), 0
        for conversation in [*own, *self.conversations]:
            going = conversation.messages if conversation in own else _erased_in(conversation, person)
            for message in going:
                is_unnamed_turn = message.user is None and message.role != "system"
                if message.user == person or (conversation in own and is_unnamed_turn):
                    theirs |= message.marks
                messages += bool(message.marks)
                message.marks, message.erased = set(), True
                if message.user == person:
                    message.user = None
            conversation.members.discard(person)
        ids, traces = {each.id for each in own}, _traces_of(own) - _traces_of(self.conversations)
        going = [
            each
            for each in self.records
            if person == each.rater
            or (person == each.user and not each.answer)
            or each.conversation in ids
            or each.thread in ids
            or each.trace in traces
        ]
        self.records = [each for each in self.records if each not in going]
        theirs = theirs.union(*(each.marks for each in going if (each.rater or each.user) == person))
        on_erased = [each for each in self.records if each.answer and each.answer.erased]
        emptied = [each for each in on_erased if each.marks or each.user == person]
        for vote in emptied:
            vote.marks, vote.user = set(), vote.answer.user
        return theirs, {"records": len(going) + len(emptied), "messages": messages, "conversations": len(own)}

    def expire(self, text, unrated, days_on=0):
        """Takes out of the model what a pass would remove. Returns how many messages and records lose text."""
        messages = 0
        for conversation in self.conversations:
            newest = min(message.age for message in conversation.messages) + days_on
            noted = any(
                each.thread == conversation.id or each.trace in _traces_of([conversation]) for each in self.records
            )
            all_goes = newest >= text or (newest >= unrated and not conversation.voters and not noted)
            conversation.tool_marks = set() if all_goes else conversation.tool_marks
            for message in conversation.messages:
                if message.marks and (all_goes or message.age + days_on >= text):
                    messages, message.marks = messages + 1, set()
        old = [each for each in self.records if each.marks and each.age + days_on >= text]
        for record in old:
            record.marks = set()
        return messages, len(old)

    def _mark(self, marks):
        marks.add(mark := f"mark{next(_NUMBERS)}x")
        return mark

    def _converse(self, name):
        chance = self._chance
        conversation = Conversation(name, set(chance.sample(PEOPLE, chance.choice([1, 1, 2, 3]))))
        youngest, sent = chance.choice(AGES), []
        for number in range(chance.randint(2, 9)):
            role = chance.choice(["user", "user", "assistant", "assistant", "assistant", "tool", "system"])
            parent = chance.choice([None, *conversation.messages, *conversation.messages[-1:] * 8])
            author = chance.choice([None, *PEOPLE] if role == "user" else [None] * 9 + PEOPLE)
            age = max(youngest, chance.choice(AGES))
            message = Message(f"m{number}", role, parent, author, chance.choice(self._traces), age)
            conversation.messages.append(message)
            sent.append(self._as_sent(message))
            if role in ("assistant", "tool") and author is None and message.asker():
                message.user = message.asker().user
        tools = [{"name": self._mark(conversation.tool_marks)}]
        Chat(self.tenant, name).send(*sent, members=sorted(conversation.members), tools=tools)
        self.conversations.append(conversation)
        answers = [message for message in conversation.messages if message.role == "assistant"]
        for _ in range(chance.choice([0, 0, 1, 4]) if answers else 0):
            self._vote(conversation, chance.choice(answers))

    def _as_sent(self, message):
        texts = {
            "content": lambda mark: mark,
            "metadata": lambda mark: {"note": mark},
            "toolCalls": lambda mark: [{"id": "call", "arguments": mark}],
        }
        chosen = self._chance.sample(sorted(texts), self._chance.choice([0, 1, 1, 1, 2, 3]))
        return {
            **{"id": message.id, "role": message.role, "parentId": message.parent and message.parent.id},
            **{"userId": message.user, "traceId": message.trace, "createdAt": days_ago(message.age)},
            **{name: texts[name](self._mark(message.marks)) for name in chosen},
        }

    def _vote(self, conversation, message):
        chance, tenant = self._chance, self.tenant
        rater = chance.choice([*sorted(conversation.members), "reviewer-rita"])
        record = Record(rater, message.user, chance.choice(AGES), conversation.id, answer=message)
        said = {"comment": self._mark(record.marks), "feedbackSource": "user" if rater in PEOPLE else "reviewer"}
        selection_id = rater, message.id
        if record.age and not any(each.conversation == conversation.id for each in self.records):
            where = {"conversationId": conversation.id, "messageId": message.id, "feedbackUserId": rater}
            tenant.load(said | where | {"feedbackId": said["comment"][4:], "timestamp": days_ago(record.age)})
        else:
            record.age = 0
            ok(tenant.vote(chance.randint(0, 1), rater, conversation.id, message.id, **said))
        self.records.append(record)
        conversation.voters.add(selection_id)
        if chance.random() < 0.4:
            ok(tenant.withdraw(rater, conversation.id, message.id))
            conversation.voters.discard(selection_id)

    def _note(self):
        chance = self._chance
        rater, user = (
            chance.choice([None, "reviewer-rita", "reviewer-rita", *PEOPLE]),
            chance.choice([None] * 6 + PEOPLE),
        )
        thread = chance.choice([None] * 20 + [each.id for each in self.conversations])
        record = Record(rater, user, chance.choice(AGES), None, thread, chance.choice([None] * 4 + self._traces))
        said = chance.choice(["comment", "correction", "value"])
        self.tenant.load(
            {"feedbackUserId": rater, "userId": user, "threadId": thread, "traceId": record.trace}
            | {"feedbackType": "note", said: self._mark(record.marks), "timestamp": days_ago(record.age)}
        )
        self.records.append(record)


def _erased_in(conversation, person):
    """The messages of a conversation that stays whose text the person's erasure removes."""
    is_member = person in conversation.members
    turns = [each for each in conversation.messages if each.role != "system"]

    def is_theirs(turn):
        asker, caller = turn.asker(), turn.caller()
        if person in (turn.user, asker and asker.user, turn.role == "tool" and caller and caller.user):
            return True
        return bool(asker and asker.user is None and turn.user is None and (is_member or asker.erased))

    def is_last(turn):
        return not any(turn in other.ancestors() for other in turns)

    def given_to(takers):
        return {each for turn in takers for each in turn.ancestors() if each.role == "system"}

    def has_reader(turn):
        return not turn.erased and (turn.user or (turn.asker() and turn.asker().user))

    theirs = [each for each in turns if is_theirs(each)]
    takers = [each for each in turns if each.role == "assistant" or is_last(each)]
    prompts = given_to(each for each in takers if each in theirs)
    prompts -= given_to(each for each in takers if each not in theirs and has_reader(each))
    systems = [each for each in conversation.messages if each.role == "system"]
    if is_member:
        prompts |= set(systems) - given_to(takers)
    return theirs + [each for each in systems if each.user == person or (each in prompts and each.user is None)]


def _traces_of(conversations):
    return {message.trace for each in conversations for message in each.messages} - {None}
