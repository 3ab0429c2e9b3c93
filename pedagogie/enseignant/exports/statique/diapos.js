// Suit vivant.js. Ajuste chaque diapositive, et partage le clavier entre reveal.js et les widgets.
const [PLUS_PETIT, PLUS_GRAND] = [12, 32];

function deborde(corps) {
  const blocs = [corps, ...corps.querySelectorAll("pre, .pg-defile, .pg-volets, .math.block")];
  return (
    corps.offsetHeight > corps.parentNode.clientHeight ||
    blocs.some((bloc) => bloc.scrollWidth > bloc.clientWidth + 1)
  );
}

function reduire(corps, taille = parseInt(corps.style.getPropertyValue("--taille"))) {
  if (!taille) return; // la diapositive n'a pas encore été montrée
  do corps.style.setProperty("--taille", `${taille}px`);
  while (deborde(corps) && taille > PLUS_PETIT && taille--);
  return taille;
}

// Donne au corps la plus grande taille où tout tient, même quand un widget en dit le plus.
function ajuster(diapo) {
  const corps = diapo.querySelector(".corps");
  if (corps.style.length || !corps.offsetWidth) return;

  function essayer(deuxColonnes) {
    corps.classList.toggle("deux", deuxColonnes);
    reduire(corps, PLUS_GRAND);
    for (const model of modeles.filter(({ el }) => corps.contains(el)))
      for (const rang of [...model.longues, model.rang]) {
        model.aller(rang);
        reduire(corps);
      }
    return reduire(corps);
  }

  // Un tableau se lit mieux un peu plus petit que replié sur plusieurs lignes.
  corps.classList.toggle("sans-retour", !corps.querySelector(".vivant"));
  if (reduire(corps, PLUS_GRAND) < 26) corps.classList.remove("sans-retour");
  const seule = essayer(false);
  if (seule < 28 && essayer(true) <= seule + 1) essayer(false);
}

// La souris laisse le clavier au diaporama ; Tab le donne à un widget, jusqu'à Échap.
const lacher = () => document.activeElement?.blur();
addEventListener("pointerup", () => setTimeout(lacher));
addEventListener(
  "keydown",
  (touche) => {
    const commande = touche.target.closest?.(".vivant");
    if (!commande) return;
    if (touche.key === "Escape") touche.stopPropagation();
    // Une télécommande envoie ces deux touches : elles tournent la page, même depuis un curseur.
    if (["Escape", "PageDown", "PageUp"].includes(touche.key)) lacher();
  },
  true,
);

// Une touche de plus dévoile la bonne réponse d'une question.
function devoiler() {
  for (const etape of Reveal.getCurrentSlide().querySelectorAll("[data-devoile]"))
    modeles
      .find(({ el }) => etape.parentNode.contains(el))
      .send(etape.matches(".visible") ? etape.dataset.devoile : "depart");
}

function arriver({ currentSlide, previousSlide, indexh }) {
  lacher();
  // reveal.js dévoile tout ce qui précède : y sauter montrerait une réponse avant le vote.
  const apercu = parent !== window && parent[1] === window; // « À suivre », dans les notes
  if (previousSlide && !apercu && Reveal.getIndices(previousSlide).h > indexh + 1)
    Reveal.navigateFragment(-1);
  ajuster(currentSlide);
  devoiler();
}

// Ce que l'orateur fait dans sa fenêtre de notes doit se voir dans la salle.
modeles.forEach((model, numero) =>
  model.el.addEventListener("change-vue", () => {
    reduire(model.el.closest(".corps"));
    if (parent !== window && parent[0] === window)
      parent.opener?.postMessage({ numero, rang: model.rang }, "*");
  }),
);
addEventListener("message", ({ data, source }) => {
  const model = source?.parent.opener === window && modeles[data.numero];
  if (!model) return;
  model.aller(data.rang);
  reduire(model.el.closest(".corps"));
});

Reveal.on("ready", arriver);
Reveal.on("slidechanged", arriver);
Reveal.on("overviewshown", () => Reveal.getSlides().forEach(ajuster));
Reveal.on("fragmentshown", devoiler);
Reveal.on("fragmenthidden", devoiler);
await Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  minScale: 0.1,
  maxScale: 4,
  center: false,
  controls: false,
  hash: true,
  help: false,
  transition: "none",
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});
