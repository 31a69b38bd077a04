"""From an HTTP request to a job, within the limits. Nothing here touches the disk."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncGenerator
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from pydantic import ValidationError
from starlette.datastructures import Headers
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.requests import ClientDisconnect, Request

from ..cdl.document import MAX_LENGTH as MAX_CDL
from ..errors import quote
from .encoding import from_base64
from .jobs import BODIES, Job, Refusal, Route
from .limits import MAX_BODY, MAX_HELD, MAX_TEXT_BODY, UPLOAD_SECONDS
from .schema import Body, RequestBody, Sections

_MAX_FIELDS = 100
_EMPTY = "the request is empty: give an image, a question, both, or cdl"
_URL_ENCODED, _MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"


class Uploads:
    """Reads bodies, and counts the bytes that are held, so that many large ones cannot exhaust the memory."""

    def __init__(self) -> None:
        self._held = 0

    async def read(self, request: Request) -> bytes:
        """The body, which counts as held until it is released."""
        declared = request.headers.get("content-length", "")
        _check_size(int(declared) if declared.isdecimal() else 0, MAX_BODY)
        chunks, size = [], 0
        try:
            async with asyncio.timeout(UPLOAD_SECONDS):
                async for chunk in request.stream():
                    chunks.append(chunk)
                    size += len(chunk)
                    self._held += len(chunk)
                    _check_size(size, MAX_BODY)
                    if self._held > MAX_HELD:
                        raise Refusal(503, "the server is busy with other uploads; try again shortly")
        except (TimeoutError, ClientDisconnect):
            raise Refusal(408, f"the whole request did not arrive within {UPLOAD_SECONDS:g} s") from None
        finally:
            self._held -= size
        self._held += size
        return b"".join(chunks)

    def release(self, body: bytes) -> None:
        self._held -= len(body)


async def discard_body(request: Request) -> None:
    """Many clients read a response only once they have sent everything, and would miss an early refusal."""
    if "expect" not in request.headers:
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                while (await request.receive()).get("more_body"):
                    pass


async def job_from(route: Route, headers: Headers, body: bytes) -> Job:
    """The job that a request's body describes. Raises `Refusal` where it is empty, malformed or too large."""
    if not body:
        raise Refusal(422, _EMPTY)
    fields, file = await _parse(BODIES[route], headers, body)
    if not isinstance(fields, RequestBody):
        return Job(route, fields)
    image, question = file or _picture(fields.image), (fields.question or "").strip() or None
    cdl = fields.cdl if isinstance(fields.cdl, Sections) else (fields.cdl or "").rstrip() or None
    if not (image or question or cdl):
        raise Refusal(422, _EMPTY)
    if not cdl and (fields.unit is not None or fields.places is not None):
        raise Refusal(422, '"unit" and "places" go with "cdl"; a question states its own')
    return Job(route, fields.model_copy(update={"image": None, "question": question, "cdl": cdl}), image)


async def _parse(model: type[Body], headers: Headers, body: bytes) -> tuple[Body, bytes | None]:
    kind = headers.get("content-type", "application/json").partition(";")[0].strip().lower()
    try:
        # `curl -d` calls its JSON a form.
        if kind.endswith("json") or (kind == _URL_ENCODED and body.startswith(b"{")):
            if len(body) > MAX_CDL and body.count(b",") > MAX_CDL:  # parsing that would hold up other requests
                raise Refusal(413, f"the JSON has more than the limit of {MAX_CDL:,} values")
            return model.model_validate_json(body.removeprefix(b"\xef\xbb\xbf")), None
        if kind == _URL_ENCODED:
            _check_size(len(body), MAX_TEXT_BODY)
            return _from_form(model, [*parse_qsl(body.decode(), max_num_fields=_MAX_FIELDS, errors="strict")])
        if kind == _MULTIPART:
            return _from_form(model, await _parts(headers, body))
    except ValidationError as error:
        raise _refusal_for(model, error) from None
    except UnicodeError:
        raise Refusal(422, "the form's text is not UTF-8") from None
    except (MultiPartException, ValueError, LookupError) as error:
        raise Refusal(422, f"the form is malformed: {quote(str(error))}") from None
    raise Refusal(415, f"the body must be application/json or a form, not {quote(kind)}")


async def _parts(headers: Headers, body: bytes) -> list[tuple[str, str | bytes]]:
    async def pieces() -> AsyncGenerator[bytes, None]:
        for start in range(0, len(body), 1 << 16):
            yield body[start : start + (1 << 16)]
            await asyncio.sleep(0)  # other requests go on meanwhile

    parser = MultiPartParser(headers, pieces(), max_files=3, max_fields=_MAX_FIELDS, max_part_size=MAX_BODY)
    parser.spool_max_size = MAX_BODY  # so that an upload never spills into a temporary file
    form = await parser.parse()
    try:
        return [(name, part if isinstance(part, str) else await part.read()) for name, part in form.multi_items()]
    finally:
        await form.close()


def _from_form(model: type[Body], parts: list[tuple[str, str | bytes]]) -> tuple[Body, bytes | None]:
    """A browser sends the fields that were left blank too. `choices` is repeated for each."""
    fields: dict[str, Any] = {"choices": []}
    for name, value in parts:
        if value and name == "choices":
            fields[name].append(value)
        elif value and name in fields:
            raise Refusal(422, f"{quote(name)} is given more than once")
        elif value:
            fields[name] = value
    file = fields.pop("image") if isinstance(fields.get("image"), bytes) else None
    return model.model_validate(fields), file


def _picture(text: str | None) -> bytes | None:
    if not text:
        return None
    try:
        return from_base64(text)
    except ValueError:
        raise Refusal(422, '"image" must be an uploaded file, or its bytes in base64; not a URL or a path') from None


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(413, f"the request is larger than the limit of {limit // 10**6} MB")


def _refusal_for(model: type[Body], error: ValidationError) -> Refusal:
    faults = error.errors(include_url=False, include_input=False)
    fault = max(faults, key=lambda each: len(each["loc"]))  # of a union's branches, the one that got furthest
    path = [str(step) for step in fault["loc"] if step not in ("Sections", "constrained-str", "int")]
    name = quote(".".join(path)) if path else "the body"
    if fault["type"].endswith("too_long"):
        unit = "characters" if fault["type"].startswith("string") else "items"
        return Refusal(413, f"{name} is longer than the limit of {fault['ctx']['max_length']:,} {unit}")
    if fault["type"] == "extra_forbidden" and len(path) == 1:
        return Refusal(422, f"{name} is not a field; the fields are {', '.join(model.model_fields)}")
    return Refusal(422, f"{name}: {fault['msg']}")
