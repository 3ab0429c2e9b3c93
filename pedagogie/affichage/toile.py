"""La toile des figures : leur style commun, et leur affichage dans un notebook."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Any

import matplotlib.figure
import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter
from PIL import Image

from .francais import nombre
from .rendu import habiller, rendre

Trace = Callable[[Axes], None]
# Le fond reste blanc : aucune encre ne se lit de loin à la fois sur un thème clair et sombre.
_STYLE: dict[str, Any] = {
    "font.size": 13,
    "text.parse_math": False,  # une classe peut s'appeler $x$
    "axes.titleweight": "bold",
    "axes.titlesize": 14,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "lines.linewidth": 2.8,
    "legend.fontsize": 12,
    "legend.frameon": False,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
}
_PIXELS_PAR_POUCE = 96  # à l'écran ; l'image en a moitié plus, pour rester nette une fois projetée


@dataclass(frozen=True, repr=False)
class Figure:
    """Un ou plusieurs tracés, et le texte qui les remplace pour qui ne les voit pas."""

    description: str
    traces: tuple[Trace, ...]
    taille: tuple[float, float] = (5.6, 5.2)  # en pouces

    @cached_property
    def figure(self) -> matplotlib.figure.Figure:
        """La figure de matplotlib, à retoucher ou à enregistrer : `.figure.savefig("roc.pdf")`."""
        with matplotlib.style.context(["default", _STYLE]):
            figure = matplotlib.figure.Figure(self.taille, layout="constrained")
            grille = figure.subplots(1, len(self.traces), squeeze=False)
            for tracer, axes in zip(self.traces, grille.flat, strict=True):
                for axe in (axes.xaxis, axes.yaxis):
                    axe.set_major_formatter(FuncFormatter(lambda x, _: nombre(x, 8)))
                axes.tick_params(labelsize=12)
                tracer(axes)
        return figure

    @property
    def png(self) -> str:
        """L'image en base 64. Réduite à 64 couleurs, elle pèse trois fois moins."""
        brut, leger = BytesIO(), BytesIO()
        with matplotlib.style.context(["default", _STYLE]):
            self.figure.savefig(brut, format="tiff", dpi=1.5 * _PIXELS_PAR_POUCE)
        image = Image.open(brut).convert("RGB")
        image.quantize(64, Image.Quantize.MAXCOVERAGE).save(leger, "png")
        return b64encode(leger.getvalue()).decode()

    @property
    def largeur(self) -> int:
        """La largeur à l'écran, en pixels."""
        return round(self.taille[0] * _PIXELS_PAR_POUCE)

    def __repr__(self) -> str:
        return self.description

    def _ipython_display_(self) -> None:
        from IPython.display import display

        image = {"image/png": self.png, "text/plain": self.description}
        details = {"alt": self.description, "width": self.largeur}
        display(image, raw=True, metadata={"image/png": details})
        # JupyterLab ignore `alt` : la description suit, pour les seuls lecteurs d'écran.
        texte = habiller(rendre("description.html", description=self.description))
        display({"text/html": texte}, raw=True)
