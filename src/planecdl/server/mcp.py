"""planecdl as tools for an agent, by the Model Context Protocol over standard input and output."""

import time
from pathlib import Path
from typing import Annotated, Any

from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from .. import __version__, drawing
from ..cdl.wording import Language
from ..config import Settings
from ..errors import InputError, OutOfTime
from ..interpreter.model.guide import guide, language_guide
from ..pipeline.request import Request
from ..pipeline.result import Result
from ..pipeline.runner import shared_pipeline
from .encoding import from_base64
from .limits import MAX_BODY, MAX_CHOICE_LENGTH, MAX_CHOICES

_INSTRUCTIONS = (
    "Solves plane-geometry problems exactly, by constructing every figure that fits. For a problem in open wording, "
    "translate it into CDL without solving it, and call `solve` with `cdl`. Where the status is underdetermined, "
    "ambiguous or inconsistent, the message says what to mend. The resource planecdl://guide says how to write CDL."
)
_LONGEST_PATH = 4096

_Image = Annotated[
    str | None,
    Field(max_length=MAX_BODY, description="A picture of the diagram: a file's path, a data: URL, or base64."),
]
_Question = Annotated[str | None, Field(description="The question, in English or Chinese.")]
_Choices = Annotated[list[Annotated[str, Field(max_length=MAX_CHOICE_LENGTH)]] | None, Field(max_length=MAX_CHOICES)]
_Cdl = Annotated[str | None, Field(description="The problem in CDL, in place of a picture and a question.")]
_Steps = Annotated[bool, Field(description="Also give worked steps.")]
_Answer = Annotated[str, Field(max_length=MAX_CHOICE_LENGTH, description="The pupil's answer, as it was written.")]


def mcp_server(settings: Settings) -> MCPServer:
    """A server with the tools `solve`, `check` and `draw`, and the guide to CDL as a resource."""
    pipeline = shared_pipeline(settings)
    server = MCPServer("planecdl", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")
    read_only = ToolAnnotations(read_only_hint=True, open_world_hint=settings.waits_on_server)

    @server.resource("planecdl://guide", name="guide", description="How to write CDL.", mime_type="text/markdown")
    def read_guide() -> str:
        return guide()

    # Many clients never show a resource to their model, so the tool's own description teaches the language.
    @server.tool(description=f"Solve a plane-geometry problem.\n\n{language_guide()}", annotations=read_only)
    def solve(
        image: _Image = None,
        question: _Question = None,
        choices: _Choices = None,
        cdl: _Cdl = None,
        steps: _Steps = False,
        language: Language | None = None,
    ) -> dict[str, Any]:
        request = Request(_picture(image), question, choices or (), cdl, steps=steps, language=language)
        return _unless_bad(pipeline.solve(request)).to_dict()

    @server.tool(annotations=read_only)
    def check(
        answer: _Answer,
        image: _Image = None,
        question: _Question = None,
        choices: _Choices = None,
        cdl: _Cdl = None,
        steps: _Steps = False,
        language: Language | None = None,
    ) -> dict[str, Any]:
        """Mark a pupil's answer to a problem. `correct` is null where the problem has no answer."""
        request = Request(_picture(image), question, choices or (), cdl, steps=steps, language=language)
        return _unless_bad(pipeline.check(request, answer)).to_dict()

    @server.tool(annotations=read_only)
    def draw(image: _Image = None, question: _Question = None, cdl: _Cdl = None) -> Image:
        """Draw a figure that fits a problem, to scale, as a PNG. The CDL needs no goal."""
        result = pipeline.interpret(Request(_picture(image), question, (), cdl))
        if result.status != "interpreted" or result.cdl is None:
            raise ToolError(result.message)
        try:
            picture = drawing.draw(result.cdl, "png", deadline=time.perf_counter() + settings.timeout)
        except InputError as error:
            raise ToolError(str(error)) from None
        except OutOfTime:
            raise ToolError("the time limit passed before a figure was found") from None
        if picture is None:
            raise ToolError("no figure was found that fits all the givens")
        return Image(data=picture, format="png")

    return server


def _picture(image: str | None) -> Path | bytes | None:
    if not image:
        return None
    if not image.startswith("data:") and len(image) < _LONGEST_PATH and "." in image:  # base64 has no full stop
        return Path(image)
    try:
        return from_base64(image)
    except ValueError:
        raise ToolError("image must be a file's path, a data: URL or base64") from None


def _unless_bad(result: Result) -> Result:
    """Bad input is a tool's error, which tells the model to mend its call. A problem with no answer is a result."""
    if result.status == "error":
        raise ToolError(result.message)
    return result
