// La progression, que garde `memoire.html`. Son format est décrit dans docs/formats.md.
const memoire = (() => {
  let valeurs = new Map();
  const cadre = element("iframe", { src: "ressources/memoire.html", hidden: true });
  const ordonner = (message) => cadre.contentWindow.postMessage(message, SUR_DISQUE ? "*" : "/");
  const annoncer = () => dispatchEvent(new Event("progression"));

  const prete = new Promise((continuer) => {
    addEventListener("message", ({ source, data }) => {
      if (source !== cadre.contentWindow) return;
      if (data) valeurs = new Map(data);
      else document.querySelector("#sans-memoire").hidden = false;
      continuer();
      annoncer();
    });
    cadre.onload = () => setTimeout(continuer, 1000); // un cadre bloqué ne retient pas la page
  });
  document.body.append(cadre);

  return {
    prete,
    lire: (cle) => JSON.parse(valeurs.get(cle) ?? "{}"),
    // Ne change que les champs donnés.
    noter(cle, champs) {
      const json = JSON.stringify({ ...this.lire(cle), ...champs });
      valeurs.set(cle, json);
      ordonner({ ordre: "ecrire", cle, json });
      annoncer();
    },
    effacer() {
      valeurs.clear();
      ordonner({ ordre: "effacer" });
      annoncer();
    },
  };
})();
