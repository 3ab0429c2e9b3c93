// Suit orateur.js. Partage le clavier entre reveal.js et les widgets, et garde les réponses cachées.

// La souris laisse le clavier au diaporama ; Tab le donne à un widget, jusqu'à Échap.
const saut = document.querySelector("dialog");
const lacher = () => saut.open || document.activeElement?.blur();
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

// Tout tient dans une diapositive : Tab n'a pas à s'arrêter sur ce qui défilerait ailleurs.
const oterLesArrets = (racine) =>
  racine.querySelectorAll("[tabindex]").forEach((bloc) => bloc.removeAttribute("tabindex"));
for (const { el } of modeles) el.addEventListener("change-vue", () => oterLesArrets(el));

// La boîte de reveal.js saute dès le premier chiffre ; celle-ci attend Entrée.
function demanderUnNumero(touche) {
  touche?.preventDefault?.();
  saut.querySelector("form").reset();
  saut.showModal();
}
saut.addEventListener("keydown", (touche) => touche.stopPropagation());
saut.addEventListener("submit", () => {
  saut.close();
  lacher(); // sinon, le champ fermé recevrait encore la touche suivante
  const numero = parseInt(saut.querySelector("input").value);
  if (numero) Reveal.slide(Math.min(numero, Reveal.getTotalSlides()) - 1, 0, -1);
});

// Une touche de plus dévoile la bonne réponse d'une question.
function devoiler(diapo) {
  if (COPIE) return; // elle reçoit ses vues de la salle
  for (const etape of diapo.querySelectorAll("[data-devoile]"))
    modeles
      .find(({ el }) => etape.parentNode.contains(el))
      .send(etape.matches(".visible") ? etape.dataset.devoile : "depart");
}

function arriver({ currentSlide, previousSlide, indexh }) {
  lacher();
  for (const diapo of document.querySelectorAll(".diapo")) diapo.inert = !currentSlide.contains(diapo);
  // reveal.js dévoile tout ce qui précède : y sauter montrerait une réponse avant le vote.
  const enArriere = previousSlide && Reveal.getIndices(previousSlide).h > indexh + 1;
  if (!NOTES && (enArriere || Reveal.isOverview())) Reveal.navigateFragment(-1);
  ajuster(currentSlide);
  devoiler(currentSlide);
  oterLesArrets(currentSlide);
}

Reveal.on("ready", arriver);
Reveal.on("slidechanged", arriver);
Reveal.on("overviewshown", () => Reveal.getSlides().forEach(ajuster));
for (const evenement of ["fragmentshown", "fragmenthidden"])
  Reveal.on(evenement, () => devoiler(Reveal.getCurrentSlide()));
await Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0,
  minScale: 0.1,
  maxScale: 4,
  center: false,
  controls: false,
  hash: location.protocol !== "about:", // la page imprimée n'a pas d'adresse
  help: false,
  jumpToSlide: false,
  keyboard: { 71: demanderUnNumero }, // G
  transition: "none",
  scrollActivationWidth: null,
  plugins: [RevealNotes],
});

// Pour le PDF, une fois la page prête : toutes les diapositives à la suite, et dévoilées.
window.mettreAPlat = () => {
  const diapos = document.querySelectorAll(".diapo");
  const page = document.createElement("main");
  page.append(...diapos);
  document.documentElement.className = "";
  document.body.className = AMPHI ? "a-plat amphi" : "a-plat";
  document.body.replaceChildren(page);
  for (const diapo of diapos) {
    diapo.inert = false;
    for (const etape of diapo.querySelectorAll(".fragment")) etape.classList.add("visible");
    diapo.querySelector(".demande")?.remove();
    ajuster(diapo);
    devoiler(diapo);
  }
};
