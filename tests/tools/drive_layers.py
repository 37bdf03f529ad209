"""Calls generated Python data layers: python drive_layers.py ENDPOINT, in their folder.

Each line of input is a call, and gets a line of output; tests/core/layers/layer_bench.h describes both.
"""

import base64
import importlib
import inspect
import json
import sys
from decimal import Decimal
from typing import Any

import boto3
from botocore.config import Config

CLIENT: Any = boto3.client("dynamodb", endpoint_url=sys.argv[1], config=Config(retries={"total_max_attempts": 1}))


def native(value: dict[str, Any]) -> Any:
    ((tag, content),) = value.items()
    if tag == "M":
        return {name: native(member) for name, member in content.items()}
    if tag == "L":
        return [native(member) for member in content]
    if tag == "B":
        return base64.b64decode(content)
    if tag == "N":
        return int(content) if content.lstrip("-").isdigit() else Decimal(content)
    if tag in ("SS", "NS", "BS"):
        return {native({tag[0]: member}) for member in content}
    return None if tag == "NULL" else content


def typed(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return {"M": {name: typed(member) for name, member in value.items()}}
    if isinstance(value, list):
        return {"L": [typed(member) for member in value]}
    if isinstance(value, set):
        members = [typed(member).popitem() for member in value]
        return {members[0][0] + "S": [content for _, content in members]}
    if value is None:
        return {"NULL": True}
    tag = {str: "S", bool: "BOOL", bytes: "B", int: "N", Decimal: "N"}[type(value)]
    return {tag: str(value) if tag == "N" else value}


class WatchedClient:
    def __init__(self, requests: list[str], meanwhile: dict[str, Any] | None) -> None:
        self.requests, self.meanwhile, self.exceptions = requests, meanwhile, CLIENT.exceptions

    def __getattr__(self, name: str) -> Any:
        def send(**request: Any) -> Any:
            if self.meanwhile and name not in ("get_item", "query"):
                value_of(self.meanwhile, [])
                self.meanwhile = None
            self.requests.append(name.title().replace("_", ""))
            return getattr(CLIENT, name)(**request)

        return send


def invoke(owner: Any, name: str, call: dict[str, Any]) -> Any:
    """The members of the argument go to the keyword parameters, in order."""
    function = getattr(owner, name, None) or getattr(owner, name + "_")
    argument = native(call.get("argument", {"M": {}}))
    parameters = list(inspect.signature(function).parameters.values())
    if parameters and parameters[0].kind != inspect.Parameter.KEYWORD_ONLY:
        return function(argument, **call.get("options", {}))
    keywords = {parameter.name: argument.get(member) for parameter, member in zip(parameters, call["members"])}
    return function(**keywords, **call.get("options", {}))


def all_pages(results: Any, size: int) -> list[Any]:
    pages = [results.page(size=size)]
    while pages[-1].cursor is not None:
        pages.append(results.page(size=size, cursor=pages[-1].cursor))
    assert all(len(page.items) <= size for page in pages), "A page is too long."
    return [item for page in pages for item in page.items]


def value_of(call: dict[str, Any], requests: list[str]) -> dict[str, Any]:
    layer = importlib.import_module(call["layer"])
    if "scan" in call:
        return {"L": [{"M": item} for item in CLIENT.scan(TableName=call["scan"])["Items"]]}
    if "function" in call:
        return {"M": invoke(layer, call["snakeName"], call)}
    data = layer.DataLayer(WatchedClient(requests, call.get("meanwhile")), call["tableNames"])
    result = invoke(data, call["snakeName"], call)
    if hasattr(result, "page"):
        if call.get("unlimited"):
            result = result.with_limit(None)
        if "cursor" in call:
            result.page(cursor=call["cursor"])
        result = all_pages(result, call["pageSize"]) if "pageSize" in call else result.all()
    return typed(result)


def main() -> None:
    sys.path.insert(0, "")
    for line in sys.stdin.buffer:
        requests: list[str] = []
        outcome: dict[str, Any] = {"requests": requests}
        try:
            outcome["value"] = value_of(json.loads(line), requests)
        except Exception as error:
            outcome.update(error=type(error).__name__, message=str(error))
        print(json.dumps(outcome, default=lambda data: base64.b64encode(data).decode()))


main()
