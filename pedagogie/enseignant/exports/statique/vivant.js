// Suit coque.js, et lui tient lieu de noyau : chaque action mène à une vue déjà dessinée.
async function animer(el) {
  const octets = Uint8Array.from(atob(el.dataset.etats), (signe) => signe.charCodeAt(0));
  const flux = new Blob([octets]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { lignes, vues, transitions, longues } = await new Response(flux).json();
  let redessiner;
  const model = {
    el,
    longues,
    rang: 0,
    get: () => ({ html: vues[model.rang].map((ligne) => lignes[ligne]).join("\n") }),
    on: (_, rappel) => (redessiner = rappel),
    aller(rang) {
      model.rang = rang;
      redessiner();
    },
    send(action) {
      model.aller(transitions[model.rang][action] ?? model.rang);
      el.dispatchEvent(new Event("change-vue"));
    },
  };
  el.replaceChildren();
  delete el.dataset.etats;
  render({ model, el });
  return model;
}

const modeles = await Promise.all([...document.querySelectorAll("[data-etats]")].map(animer));
