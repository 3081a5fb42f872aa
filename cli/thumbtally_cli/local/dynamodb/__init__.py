"""Stands in for DynamoDB. moto, an AWS emulator, evaluates the requests, and SQLite stores the items."""

from thumbtally_cli.local.dynamodb.service import DynamoDB

__all__ = ["DynamoDB"]
