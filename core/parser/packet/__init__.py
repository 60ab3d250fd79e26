"""The pickup packet: plain text in panels, with columns aligned by eye."""

from .assemble import parse_packet
from .panels import looks_like_packet

__all__ = ["looks_like_packet", "parse_packet"]
