"""What DynamoDB refuses, the local stack refuses."""

import boto3
import pytest
from botocore.config import Config
from botocore.exceptions import ClientError

TABLE = {"TableName": "FeedbackTable"}


def key(pk="refusals", sk="a"):
    return {"pk": {"S": pk}, "sk": {"S": sk}}


def put(sk="a", **attributes):
    return {**TABLE, "Item": key(sk=sk) | attributes}


def transaction(*puts):
    return "transact_write_items", {"TransactItems": [{"Put": each} for each in puts]}


def query(condition="pk = :p", values=None, **more):
    values = {name: {"S": text} for name, text in {":p": "refusals", **(values or {})}.items()}
    return "query", {**TABLE, "KeyConditionExpression": condition, "ExpressionAttributeValues": values, **more}


def batch(*keys):
    return "batch_get_item", {"RequestItems": {"FeedbackTable": {"Keys": list(keys)}}}


NEW = {"ConditionExpression": "attribute_not_exists(pk)"}
REFUSED = {
    "at least one item": transaction(),
    "larger than 4 MB": transaction(*(put(str(n), text={"S": "x" * 390_000}) for n in range(11))),
    "less than or equal to 100": transaction(*(put(str(n)) for n in range(101))),
    "multiple operations on one item": transaction(put(), put()),
    "maximum allowed size": transaction(put(blob={"B": b"x" * 400 * 1024})),
    "4 KB": transaction(put() | {"ConditionExpression": "attribute_not_exists(pk)" + " " * 4096}),
    "38 significant digits": transaction(put(n={"N": "1" * 39})),
    "unused in expressions": transaction(put() | NEW | {"ExpressionAttributeValues": {":x": {"S": "x"}}}),
    "used and not defined": transaction(put() | {"ConditionExpression": "n = :n"}),
    "must not be empty": transaction(put() | NEW | {"ExpressionAttributeNames": {}}),
    "rater must be a string": transaction(put(rater={"NULL": True})),
    "time must be a string of 1 to 1024": transaction(put(time={"S": "é" * 513})),
    "sk must be a string of 1": batch(key(sk="")),
    "duplicates": batch(key(), key()),
    "does not match the schema": batch(key() | {"rater": {"S": "x"}}),
    "outside query boundaries": query(ExclusiveStartKey=key(pk="another")),
    "starting key is outside": query("pk = :p AND sk > :s", {":s": "b"}, ExclusiveStartKey=key()),
    "starting key is invalid": query("rater = :p", IndexName="by_rater", ExclusiveStartKey=key()),
    "upper bound": query("pk = :p AND sk BETWEEN :a AND :b", {":a": "z", ":b": "a"}),
    "Consistent reads": query("rater = :p", IndexName="by_rater", ConsistentRead=True),
}


@pytest.fixture(scope="module")
def dynamodb(stack):
    return boto3.client("dynamodb", config=Config(parameter_validation=False))


@pytest.mark.parametrize("reason", REFUSED)
def test_a_request_that_aws_refuses_is_refused_and_stores_nothing(dynamodb, reason):
    operation, request = REFUSED[reason]
    with pytest.raises(ClientError, match=f"ValidationException.*{reason}"):
        getattr(dynamodb, operation)(**request)
    assert dynamodb.query(**query()[1])["Items"] == []


def test_a_page_ends_at_one_megabyte_and_a_full_page_has_a_last_key(dynamodb):
    keys = [key("pages", str(n)) for n in range(4)]
    for each in keys:
        dynamodb.put_item(**TABLE, Item=each | {"blob": {"B": b"x" * 399 * 1024}})
    _, request = query(values={":p": "pages"})
    first = dynamodb.query(**request)
    last = dynamodb.query(**request, ExclusiveStartKey=first["LastEvaluatedKey"], Limit=1)
    for each in keys:
        dynamodb.delete_item(**TABLE, Key=each)
    assert (first["Count"], last["Count"], last["LastEvaluatedKey"]) == (3, 1, keys[3])
