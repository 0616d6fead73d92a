from .style import label_points as label_points
from .style import party_colours as party_colours
from .style import use_style as use_style
from .dna import member_dna as member_dna
from .dna import political_map as political_map
