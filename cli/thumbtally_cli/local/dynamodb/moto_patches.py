"""Makes moto faster by removing work that it repeats. No patch changes a response.

The patches replace private parts of moto, which is why its version is pinned.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from moto.dynamodb import comparisons, responses
from moto.dynamodb.comparisons import AttributeValue, ConditionExpressionParser
from moto.dynamodb.models import dynamo_type


@contextmanager
def patched_moto() -> Iterator[None]:
    """Applies the patches for one request only, so that tests can compare the responses with unpatched moto's."""
    originals = [(module, name, getattr(module, name)) for module, name, _ in _PATCHES]
    # `unittest.mock.patch.object` would take longer than a small request does.
    for module, name, replacement in _PATCHES:
        setattr(module, name, replacement)
    try:
        yield
    finally:
        for module, name, original in originals:
            setattr(module, name, original)
        # moto lists every item object that it makes, and the list would grow without end.
        dynamo_type.Item.instances_tracked.clear()  # type: ignore[attr-defined]


class _SyntaxParser(ConditionExpressionParser):
    """Parses a condition only as far as its syntax tree, which does not depend on the request's values."""

    def _lookup_expression_attribute_value(self, name: str) -> Any:
        return None

    def _make_op_condition(self, node: Any) -> Any:
        return node


@lru_cache(maxsize=256)
def _parse_syntax(expression: str, names: tuple[tuple[str, str], ...]) -> tuple[Any, _SyntaxParser]:
    """Returns the syntax tree, and the parser, which has listed the placeholders that it found."""
    parser = _SyntaxParser(expression, dict(names), None)
    return parser.parse(), parser


class _CachingParser(ConditionExpressionParser):
    """Reuses the syntax tree of a condition. moto's parser would parse each one three times in a transaction."""

    def parse(self) -> Any:
        if not self.condition_expression:
            return super().parse()
        names = self.expression_attribute_names or {}
        tree, parser = _parse_syntax(self.condition_expression, tuple(names.items()))
        self.expr_attr_names_found += parser.expr_attr_names_found
        self.expr_attr_values_found += parser.expr_attr_values_found
        return self._make_op_condition(tree)

    def _make_operand(self, node: Any) -> Any:
        """The cached tree has no values, so each is looked up in the current request."""
        if node.kind == self.Kind.EXPRESSION_ATTRIBUTE_VALUE:
            values = self.expression_attribute_values or {}
            return AttributeValue(values[node.text])
        return super()._make_operand(node)


_PATCHES: list[tuple[object, str, object]] = [
    (comparisons, "ConditionExpressionParser", _CachingParser),
    # moto's dict measures the whole item again for each attribute. validation.py measures it once.
    (dynamo_type, "LimitedSizeDict", dict),
    # moto copies each response for a serializer that we do not use.
    (responses, "dynamo_to_dict", lambda response: response),
]
