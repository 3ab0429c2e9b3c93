// Un tableau ou une formule trop large rapetisse seul : sinon, Chromium réduirait toutes les pages.
for (const bloc of document.querySelectorAll(".pg-defile, .math.block, .sortie"))
  if (bloc.scrollWidth > bloc.clientWidth + 1)
    bloc.style.zoom = (0.98 * bloc.clientWidth) / bloc.scrollWidth;
