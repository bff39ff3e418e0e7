"""Line charts side by side, as SVG."""
import math
from dataclasses import dataclass
from html import escape

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")
WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 520, 360, 64, 500, 36, 310


@dataclass
class Chart:
    title: str
    x_label: str
    y_label: str
    lines: dict[str, list[float]]  # a value for each x, from 1


def ticks(low: float, high: float) -> list[float]:
    """Round numbers that span the range."""
    power = 10 ** math.floor(math.log10((high - low) / 6))
    step = next(power * m for m in (1, 2, 5, 10) if power * m * 6 >= high - low)
    return [n * step for n in range(math.floor(low / step), math.ceil(high / step) + 1)]


def text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" {more}>{escape(words)}</text>'


def panel(chart: Chart) -> list[str]:
    values = [value for line in chart.lines.values() for value in line]
    xs, ys = ticks(0, max(map(len, chart.lines.values()))), ticks(min(values), max(values))

    def across(x: float) -> float:
        return LEFT + (RIGHT - LEFT) * x / xs[-1]

    def down(y: float) -> float:
        return BOTTOM - (BOTTOM - TOP) * (y - ys[0]) / (ys[-1] - ys[0])

    parts = [text((LEFT + RIGHT) / 2, 20, chart.title, more='font-weight="bold"'),
             text((LEFT + RIGHT) / 2, BOTTOM + 38, chart.x_label),
             text(-(TOP + BOTTOM) / 2, 18, chart.y_label, more='transform="rotate(-90)"')]
    parts += [text(across(x), BOTTOM + 18, f"{x:g}") for x in xs]
    for y in ys:
        parts.append(f'<path d="M{LEFT} {down(y):.1f}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 6, down(y) + 4, f"{y:g}", "end"))
    for row, (colour, (name, line)) in enumerate(zip(COLOURS, chart.lines.items())):
        points = " ".join(f"{across(x + 1):.1f},{down(line[x]):.1f}"
                          for x in range(0, len(line), 1 + len(line) // 500))
        parts.append(f'<polyline points="{points}" fill="none" stroke="{colour}"/>')
        parts.append(text(RIGHT - 4, TOP + 16 * (row + 1), name, "end", f'fill="{colour}"'))
    return parts


def as_svg(charts: list[Chart]) -> str:
    panels = (f'<g transform="translate({i * WIDTH})">\n' + "\n".join(panel(chart)) + "\n</g>\n"
              for i, chart in enumerate(charts))
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH * len(charts)}" '
            f'height="{HEIGHT}" font-family="sans-serif" font-size="12">\n'
            f'<rect width="100%" height="100%" fill="white"/>\n{"".join(panels)}</svg>\n')
