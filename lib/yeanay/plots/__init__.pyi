from .style import label_points as label_points
from .style import party_colours as party_colours
from .style import use_style as use_style
