// Suit ajustement.js. La fenêtre de l'orateur tient deux copies de la page : celle-ci et « À suivre ».
const NOTES = parent !== window && new URLSearchParams(location.search).has("receiver");
const [COPIE, A_SUIVRE] = [0, 1].map((rang) => NOTES && parent[rang] === window);
let orateur;

// La salle fait foi : elle dit aux copies quel diaporama est projeté, et où en sont ses widgets.
function informer() {
  const etat = { adresse: location.href, rangs: modeles.map((model) => model.rang) };
  for (const rang of [0, 1]) if (rang < orateur?.length) orateur[rang].postMessage(etat, "*");
}

function suivre({ adresse, rangs }) {
  const salle = new URL(adresse);
  salle.search = location.search;
  if (salle.pathname !== location.pathname) return location.replace(salle);
  modeles.forEach((model, numero) => {
    if (!COPIE || model.rang === rangs[numero]) return;
    model.aller(rangs[numero]);
    reduire(model.el.closest(".corps"));
  });
}

addEventListener("message", ({ data, source }) => {
  if (NOTES) {
    if (source === parent.opener && data.adresse) suivre(data);
  } else if (source?.opener === window) {
    orateur = source; // sa fenêtre se signale chaque seconde
    informer();
  } else if (source?.parent.opener === window) modeles[data.numero]?.send(data.action);
});

modeles.forEach(({ el }, numero) =>
  el.addEventListener("change-vue", ({ detail: action }) => {
    if (COPIE) parent.opener?.postMessage({ numero, action }, "*");
    else informer();
  }),
);
