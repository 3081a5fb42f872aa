"""The local stack: what template.yaml describes, run in one process with no AWS account.

The functions' handlers are the real ones. `stack.py` puts them together with a stand-in for each AWS service:

- `gateway/` is API Gateway, and `server.py` puts it on a socket.
- `functions.py` is Lambda, and `triggers/` holds what invokes a function apart from HTTP requests.
- `dynamodb/` is DynamoDB, and `aws.py` sends every boto3 request there or to moto.
- `database.py` is the SQLite database that stores everything, and `folder/` looks after a `--data` folder.
"""
