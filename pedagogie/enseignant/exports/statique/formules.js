// Une formule ne passe pas à la ligne : sur un téléphone, elle rapetisse plutôt que de défiler.
function ajusterLesFormules() {
  for (const bloc of document.querySelectorAll(".math.block")) {
    const { style } = bloc.firstElementChild;
    style.fontSize = "";
    if (bloc.scrollWidth > bloc.clientWidth)
      style.fontSize = `${(0.97 * bloc.clientWidth) / bloc.scrollWidth}em`;
  }
}

for (const evenement of ["resize", "toggle"]) addEventListener(evenement, ajusterLesFormules, true);
ajusterLesFormules();
