from __future__ import annotations

import base64
import json
import random
import re
import secrets
import time
import uuid
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from decimal import Context, Decimal, InvalidOperation
from functools import partial
from itertools import islice
from math import nan
from typing import Any, Generic, Literal, NotRequired, Required, TypedDict, TypeVar, cast

_Name = TypeVar("_Name")

_Found = TypeVar("_Found")

_Related = TypeVar("_Related")


class Tagged(TypedDict, Generic[_Name, _Found]):
    """A record of a read that returns several entities."""

    entity: _Name
    record: _Found


class Followed(TypedDict, Generic[_Name, _Found, _Related]):
    """A record, and what the next pattern found for it."""

    entity: _Name
    record: _Found
    related: _Related
