"""The pickup packet: plain text in panels, with columns aligned by eye."""

from core.parser.packet.assemble import parse_packet
from core.parser.packet.panels import looks_like_packet

__all__ = ["looks_like_packet", "parse_packet"]
