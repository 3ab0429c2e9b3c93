// Suit coque.js dans une page sans noyau : la table y tient toutes les vues, dessinées d'avance.
async function animer(el) {
  const octets = Uint8Array.from(atob(el.dataset.etats), (signe) => signe.charCodeAt(0));
  const flux = new Blob([octets]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { lignes, vues, transitions, longues } = await new Response(flux).json();
  const assembler = (numero) => ({
    numero,
    html: vues[numero].map((ligne) => lignes[ligne]).join("\n"),
    suites: transitions[numero],
  });
  const table = { get: (numero) => vues[numero] && assembler(numero) };
  el.replaceChildren();
  delete el.dataset.etats;
  const coque = new Coque(el, table, (geste) => {
    coque.confirmer(coque.vue, geste);
    el.dispatchEvent(new CustomEvent("change-vue", { detail: geste.action }));
  });
  coque.confirmer(table.get(0));
  return {
    el,
    longues,
    get rang() {
      return coque.vue.numero;
    },
    send: (action) => coque.agir(action),
    // Montre une vue sans geste : aucun défi n'en reste coché.
    aller(rang) {
      coque.montrer((coque.confirmee = table.get(rang)));
      coque.caler();
    },
  };
}

const modeles = await Promise.all([...document.querySelectorAll("[data-etats]")].map(animer));
