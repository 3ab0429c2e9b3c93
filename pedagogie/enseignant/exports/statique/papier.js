async () => {
  await Promise.allSettled([...document.fonts].map((police) => police.load()));
  // Un tableau ou une formule trop large rapetisse seul : sinon, Chromium réduirait toutes les pages.
  for (const bloc of document.querySelectorAll(".pg-defile, .math.block, .sortie"))
    if (bloc.scrollWidth > bloc.clientWidth + 1)
      bloc.style.zoom = (0.98 * bloc.clientWidth) / bloc.scrollWidth;
  // Un bloc insécable qui passe à la page suivante laisse un blanc : guère plus d'un tiers de page.
  const longs = [...document.querySelectorAll(".livre :is(div, table, pre, blockquote)")].filter(
    (bloc) => bloc.offsetHeight > 0.37 * innerHeight,
  );
  for (const bloc of longs) bloc.style.breakInside = "auto";
};
